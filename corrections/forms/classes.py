from functools import cache
from typing import Any
from zoneinfo import available_timezones

from babel import Locale
from django import forms
from django.utils.translation import get_language as interface_language
from django.utils.translation import gettext_lazy as _

from corrections.models import Course
from corrections.models.versions import languages_with_models
from edits.languages import language_names


def language_name(code: str) -> str:
    """In the reader's language."""
    return str(Locale(interface_language()).languages.get(code, code))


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
        if self.instance.diaries.exists():
            self.fields["language"].disabled = True
            self.fields["language"].help_text = _("It cannot change, since the class has diaries.")

    def save(self, commit: bool = True) -> Course:
        # Only these fields, so that a join code which a colleague has just replaced does not come back.
        self.instance.save(update_fields=self.changed_data)
        if "language" in self.changed_data:
            self.instance.assignments.update(focus_types=[])  # each language has types of its own
        return self.instance
