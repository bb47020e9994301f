from typing import Any

import regex
from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext_lazy as _

from corrections.models import LONGEST_DIARY, Revision
from corrections.models.learning import LONGEST_DRAFT, LONGEST_QUESTION
from corrections.models.reviews import LONGEST_COMMENT

VISIBLE = regex.compile(r"[^\s\p{Cc}\p{Cf}]")


class WrittenField(forms.CharField):
    """Text as it was typed. A browser sends each line break as two characters, and a paste can bring a null."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(strip=False, **kwargs)

    def to_python(self, value: Any) -> str:
        return regex.sub(r"\r\n?", "\n", super().to_python(value) or "").replace("\0", "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # with maxlength, a browser cuts a long paste short without a word


class DraftForm(forms.Form):
    title = WrittenField(required=False, max_length=LONGEST_DRAFT)
    text = WrittenField(required=False, max_length=LONGEST_DRAFT)
    page = forms.CharField(max_length=32)
    seen = forms.CharField(required=False)


class DiaryForm(forms.Form):
    title = forms.CharField(
        label=_("Title"), required=False, max_length=200, widget=forms.TextInput({"placeholder": _("Title (optional)")})
    )
    text = WrittenField(label=_("Your diary"), required=False, widget=forms.Textarea({"class": "writing", "rows": 9}))

    def __init__(self, *args: Any, language: str, latest: Revision | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.latest = latest
        for field in self.fields.values():
            field.widget.attrs["lang"] = language

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].rstrip()
        if not VISIBLE.search(text):
            raise forms.ValidationError(_("The diary is empty. Write something first."))
        if len(text) > LONGEST_DIARY:
            sizes = {"limit": intcomma(LONGEST_DIARY), "length": intcomma(len(text))}
            message = _("A diary can have %(limit)s characters, and this has %(length)s. Shorten it, or split it.")
            raise forms.ValidationError(message, params=sizes)
        if self.latest and self.latest.stage == Revision.Stage.SENT and self.latest.text == text:
            raise forms.ValidationError(_("This is the text that your teacher has already read. Change it first."))
        return text


class AttemptForm(forms.Form):
    attempt = WrittenField(required=False, max_length=LONGEST_DIARY)


class MessageField(WrittenField):
    def to_python(self, value: Any) -> str:
        return super().to_python(value).strip()


class QuestionForm(forms.Form):
    question = MessageField(max_length=LONGEST_QUESTION, error_messages={"required": _("Write your question first.")})


class AnswerForm(forms.Form):
    answer = MessageField(max_length=LONGEST_COMMENT, error_messages={"required": _("Write your answer first.")})
    version = forms.IntegerField(min_value=0, max_value=2**31 - 1)
