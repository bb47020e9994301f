from functools import cache
from typing import Any, cast
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from corrections.models import Course, Enrolment, Role, User
from corrections.models.versions import languages_with_models
from corrections.templatetags.classes import language_name
from edits.languages import language_names


def _languages() -> list[Any]:
    corrected = languages_with_models()
    others = sorted(language_names().keys() - set(corrected), key=language_name)
    return [
        ("", _("Choose a language")),
        (_("With automatic corrections"), [(code, language_name(code)) for code in corrected]),
        (_("Corrected by you alone"), [(code, language_name(code)) for code in others]),
    ]


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime", "Factory"})]


class NewClassForm(forms.ModelForm[Course]):
    language = forms.ChoiceField(label=_("Language that the learners write in"), choices=_languages)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zones, help_text=_("Deadlines are in this zone."))

    class Meta:
        model = Course
        fields = ["name", "language", "time_zone"]
        labels = {"name": _("Class name")}
        help_texts = {"name": _("Learners see it. For example, “Writing 2, Tuesday”.")}


class ClassSettingsForm(NewClassForm):
    class Meta(NewClassForm.Meta):
        fields = [*NewClassForm.Meta.fields, "hint_mode", "instant_feedback", "api_allowed"]
        help_texts = {
            "hint_mode": _("Learners see where an error is and its kind, and try a fix before they see the answer."),
            "instant_feedback": _(
                "Learners see the corrector’s most confident edits at once, labelled as unreviewed. Some will be wrong."
            ),
            "api_allowed": _(
                "Learners can make tokens for LanguageTool add-ons, which correct any text without your review."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["time_zone"].help_text = _("Deadlines that are already set keep their moment, not their hour.")
        if self.instance.diaries.exists():
            self.fields["language"].disabled = True
            self.fields["language"].help_text = _("It cannot change, since the class has diaries.")

    def save(self, commit: bool = True) -> Course:
        # Only these fields, so that a join code which a colleague has just replaced does not come back.
        self.instance.save(update_fields=self.changed_data)
        if "language" in self.changed_data:
            self.instance.assignments.update(focus_types=[])  # each language has types of its own
        return self.instance


class TeacherField(forms.ModelChoiceField[User]):
    def label_from_instance(self, obj: User) -> str:
        return f"{obj.name} ({obj.username})" if obj.name else obj.username


class AddTeacherForm(forms.Form):
    teacher = TeacherField(None, label=_("Add a teacher"), empty_label=_("Choose a colleague"))

    def __init__(self, course: Course, *args: Any) -> None:
        super().__init__(*args)
        self.colleagues = User.objects.filter(is_active=True).exclude(role=Role.LEARNER).exclude(courses_taught=course)
        cast(TeacherField, self.fields["teacher"]).queryset = self.colleagues.order_by("name", "username")


class StudentIdForm(forms.ModelForm[Enrolment]):
    class Meta:
        model = Enrolment
        fields = ["student_id"]

    def clean_student_id(self) -> str:
        student_id: str = self.cleaned_data["student_id"]
        classmates = self.instance.course.enrolments.exclude(pk=self.instance.pk)
        if student_id and classmates.filter(student_id=student_id).exists():
            raise forms.ValidationError(_("Another learner in this class has this ID."))
        return student_id
