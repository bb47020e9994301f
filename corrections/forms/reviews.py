"""What the review page posts: a form for each thing that a teacher can do."""

from typing import Any

from django import forms
from django.http import Http404
from django.utils.translation import gettext as _

from corrections.models import Correction, Remark, Revision
from corrections.models.reviews import LONGEST_COMMENT
from corrections.reviewing import actions
from corrections.reviewing.queue import ORDERS
from corrections.reviewing.sitting import ConflictError, Sitting
from edits.error_types import error_types
from edits.languages import get_language
from importance.bands import Band

LARGEST_ID = 2**63 - 1
LONGEST_RETYPED = 2000  # characters in one step, which holds the review's lock while its edits are saved


class IdsField(forms.CharField):
    """Numbers with commas between them, in one field, since a long diary may have more than a form has fields."""

    def clean(self, value: Any) -> list[int]:
        number = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
        return [number.clean(each) for each in super().clean(value).split(",") if each]


class VersionsField(forms.JSONField):
    def clean(self, value: Any) -> dict[str, int]:
        try:
            versions = super().clean(value) or {}
        except (RecursionError, ValueError):  # JSON nested too deeply, or a number too long, for Python to read
            versions = None
        if not isinstance(versions, dict):
            raise forms.ValidationError(self.error_messages["invalid"])
        return versions


class QueueForm(forms.Form):
    order = forms.ChoiceField(choices=[(order, order) for order in ORDERS])
    course = forms.IntegerField(min_value=1, max_value=LARGEST_ID)


class ListedForm(forms.Form):
    """The corrections that the page lists, in its order. With `afresh` it asks for all, in their proper order."""

    listed = IdsField(required=False)
    afresh = forms.BooleanField(required=False)

    def places(self) -> list[int] | None:
        return self.cleaned_data["listed"] if self.is_valid() and not self.cleaned_data["afresh"] else None


class StepForm(forms.Form):
    page = forms.CharField(max_length=32)
    step = forms.CharField(max_length=48)
    seen = VersionsField(required=False)
    corrections = IdsField(required=False)

    def __init__(self, data: Any, revision: Revision) -> None:
        super().__init__(data)
        self.revision = revision

    def perform(self, sitting: Sitting, **data: Any) -> None:
        raise NotImplementedError

    def chosen(self) -> list[Correction]:
        """Read inside the step, so that they are as the lock holds them."""
        ids = set(self.cleaned_data["corrections"])
        found = [correction for correction in self.revision.corrections.all() if correction.pk in ids]
        if len(found) < len(ids):
            raise Http404
        return found


class Decide(StepForm):
    decision = forms.ChoiceField(choices=Correction.Decision)

    def perform(self, sitting: Sitting, **data: Any) -> None:
        actions.decide(sitting, self.chosen(), data["decision"])


class Rewrite(StepForm):
    text = forms.CharField(max_length=LONGEST_RETYPED, required=False)

    def perform(self, sitting: Sitting, **data: Any) -> None:
        for correction in self.chosen():
            actions.rewrite(sitting, correction, data["text"])


class Comment(StepForm):
    text = forms.CharField(max_length=LONGEST_COMMENT, required=False)

    def perform(self, sitting: Sitting, **data: Any) -> None:
        for correction in self.chosen():
            actions.comment_on(sitting, correction, data["text"])


class ChangeType(StepForm):
    text = forms.CharField()

    def clean_text(self) -> str:
        if self.cleaned_data["text"] not in error_types(get_language(self.revision.diary.course.language)):
            raise forms.ValidationError(_("Choose one of the error types."))
        return str(self.cleaned_data["text"])

    def perform(self, sitting: Sitting, **data: Any) -> None:
        for correction in self.chosen():
            sitting.change(correction, error_type=data["text"])


class OverruleBand(StepForm):
    text = forms.IntegerField(min_value=min(Band), max_value=max(Band), required=False)

    def perform(self, sitting: Sitting, **data: Any) -> None:
        for correction in self.chosen():
            sitting.change(correction, teacher_band=data["text"])


class SpanForm(StepForm):
    start = forms.IntegerField(min_value=0)
    end = forms.IntegerField(min_value=0)

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["start"] < self.cleaned_data["end"] <= len(self.revision.text):
            raise forms.ValidationError(_("Select some of the diary’s text first."))


class Retype(SpanForm):
    text = forms.CharField(max_length=LONGEST_RETYPED, required=False, strip=False)

    def perform(self, sitting: Sitting, **data: Any) -> None:
        actions.retype(sitting, data["start"], data["end"], data["text"], self.chosen())


class AddRemark(SpanForm):
    kind = forms.ChoiceField(choices=Remark.Kind)
    text = forms.CharField(max_length=LONGEST_COMMENT, required=False)

    def perform(self, sitting: Sitting, **data: Any) -> None:
        if data["text"] or data["kind"] != Remark.Kind.COMMENT:
            actions.remark_on(sitting, data["start"], data["end"], data["kind"], data["text"])


class ChangeRemark(StepForm):
    remark = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
    text = forms.CharField(max_length=LONGEST_COMMENT, required=False)
    remove = forms.BooleanField(required=False)

    def perform(self, sitting: Sitting, **data: Any) -> None:
        remark = self.revision.remarks.filter(pk=data["remark"]).first()
        if remark is None:
            raise ConflictError(_("That remark has been removed in the meantime."))
        if data["remove"] or (remark.kind == Remark.Kind.COMMENT and not data["text"]):
            sitting.remove(remark)
        else:
            sitting.change(remark, comment=data["text"])


class Summarise(StepForm):
    text = forms.CharField(max_length=LONGEST_COMMENT, required=False)
    mark = forms.CharField(max_length=12, required=False)

    def perform(self, sitting: Sitting, **data: Any) -> None:
        actions.summarise(sitting, data["text"], data["mark"])


class Undo(StepForm):
    undone = forms.CharField(max_length=48)

    def perform(self, sitting: Sitting, **data: Any) -> None:
        sitting.undo(data["undone"])


class Send(StepForm):
    def perform(self, sitting: Sitting, **data: Any) -> None:
        actions.send(sitting)


ACTIONS: dict[str, type[StepForm]] = {
    "decide": Decide,
    "rewrite": Rewrite,
    "comment": Comment,
    "type": ChangeType,
    "band": OverruleBand,
    "retype": Retype,
    "remark": AddRemark,
    "change-remark": ChangeRemark,
    "summarise": Summarise,
    "undo": Undo,
    "send": Send,
}


class SameEditsForm(forms.Form):
    page = forms.CharField(max_length=32)
    decision = forms.ChoiceField(choices=Correction.Decision)
    seen = VersionsField(required=False)
