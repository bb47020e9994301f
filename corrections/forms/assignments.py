from datetime import date, datetime, time
from typing import Any, cast

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.utils import from_current_timezone
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corrections.models import LONGEST_DIARY, Assignment
from corrections.templatetags.akapen import local
from edits.error_types import error_types
from edits.languages import get_language

END_OF_DAY = time(23, 59)


class AssignmentForm(forms.ModelForm[Assignment]):
    due_date = forms.DateField(
        label=_("Deadline"),
        required=False,
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2100, 1, 1))],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    due_time = forms.TimeField(
        label=_("Time"), required=False, initial=END_OF_DAY, widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )
    min_length = forms.IntegerField(required=False, min_value=1, max_value=LONGEST_DIARY)
    max_length = forms.IntegerField(required=False, min_value=1, max_value=LONGEST_DIARY)
    focus_types = forms.MultipleChoiceField(
        label=_("Error types that come first"), required=False, widget=forms.CheckboxSelectMultiple
    )
    edit_cap = forms.IntegerField(label=_("Most edits to send"), required=False, min_value=1, max_value=1000)

    class Meta:
        model = Assignment
        fields = ["title", "prompt", "min_length", "max_length", "focus_types", "edit_cap", "fold_overflow"]
        widgets = {"prompt": forms.Textarea({"rows": 4})}
        help_texts = {
            "prompt": _("What to write about. Learners see it above the editor."),
            "fold_overflow": _("Otherwise the edits over that number stay with you."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        course = self.instance.course
        language = get_language(course.language)
        self.fields["min_length"].label = _("Fewest words") if language.spaced else _("Fewest characters")
        self.fields["max_length"].label = _("Most words") if language.spaced else _("Most characters")
        focus = cast(forms.MultipleChoiceField, self.fields["focus_types"])
        focus.choices = [(code, local(kind.name)) for code, kind in error_types(language).items()]
        if self.instance.deadline:
            due = self.instance.deadline.astimezone(course.zone)
            self.initial = {**self.initial, "due_date": due.date(), "due_time": due.time()}

    def clean(self) -> None:
        fewest, most = self.cleaned_data.get("min_length"), self.cleaned_data.get("max_length")
        if fewest and most and most < fewest:
            self.add_error("max_length", _("This is less than the shortest length."))
        day, hour = self.cleaned_data.get("due_date"), self.cleaned_data.get("due_time") or END_OF_DAY
        with timezone.override(self.instance.course.zone):
            try:
                self.instance.deadline = from_current_timezone(datetime.combine(day, hour)) if day else None
            except forms.ValidationError:
                self.add_error("due_time", _("The clocks change at this time. Choose another."))
