"""Every change that a teacher makes passes through here, to be checked against others' changes and kept for undo."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from django.db import transaction
from django.forms.models import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext as _

from corrections.models import Correction, Remark, Revision, Step, Summary, User
from corrections.models.reviews import Versioned
from corrections.reviewing.intake import lock_if_waiting
from corrections.tasks.diaries import score_revision

Fields = dict[str, Any]
UNDOABLE: dict[str, type[Correction] | type[Remark]] = {"Correction": Correction, "Remark": Remark}


class ConflictError(Exception):
    """The review is no longer as the teacher saw it. Nothing was changed, and the message says why."""


class Sitting:
    """One teacher at one open page, which showed each row at the version given in `seen`."""

    def __init__(self, revision: Revision, teacher: User, page: str, seen: Mapping[str, int]) -> None:
        self.revision = revision
        self.teacher = teacher
        self.page = page
        self.seen = seen
        self.changes: list[Fields] = []
        self.needs_scores = False

    @contextmanager
    def step(self, key: str) -> Iterator[bool]:
        """All or nothing of what is done inside is kept. Gives False if the step has been taken already."""
        with transaction.atomic():
            if not lock_if_waiting(self.revision):
                raise ConflictError(_("This review was closed in the meantime, so your last change was not saved."))
            step, new = Step.objects.get_or_create(revision=self.revision, key=key)
            yield new
            if self.changes:
                accepted = self.revision.corrections.filter(decision=Correction.Decision.ACCEPTED)
                if any(first.edit.overlaps(second.edit) for first, second in pairwise(accepted)):
                    raise ConflictError(_("Two accepted edits would overlap. Reject one of them first."))
                step.changes = self.changes
                step.save()
            if self.needs_scores:
                score_revision.enqueue(revision_id=self.revision.pk)

    def check(self, row: Versioned) -> None:
        # Keys run ahead of the answers, so a page may not yet have seen its own last change.
        if row.version != self.seen.get(row.key, 0) and row.changed_in != self.page:
            raise ConflictError(
                _("Another teacher or tab changed this first. Look at what it says now, then do yours again.")
            )

    def change(self, row: Correction | Remark | Summary, **fields: Any) -> None:
        """Also saves a new row."""
        before = {name: getattr(row, name) for name in fields} if row.pk else None
        if before == fields:
            return
        self.check(row)
        self._write(row, fields)
        if not isinstance(row, Summary):
            self._record(row, before, fields)

    def remove(self, remark: Remark) -> None:
        self.check(remark)
        self._record(remark, model_to_dict(remark, ["start", "end", "kind", "comment"]), None)
        remark.delete()

    def undo(self, key: str) -> None:
        step = self.revision.steps.filter(key=key).first()
        for change in reversed(step.changes if step else []):
            model = UNDOABLE[change["model"]]
            if change["after"] is None:
                self._write(model(pk=change["pk"], revision=self.revision), change["before"])
                continue
            row = model.objects.filter(pk=change["pk"], **change["after"]).first()
            if row is None or (change["before"] is None and row.version > 1 and row.changed_in != self.page):
                raise ConflictError(_("Another teacher or tab has changed this since, so it was not undone."))
            if change["before"] is None:
                row.delete()
            else:
                self._write(row, change["before"])
                self._record(row, change["after"], change["before"])

    def _record(self, row: Correction | Remark, before: Fields | None, after: Fields | None) -> None:
        self.changes.append({"model": type(row).__name__, "pk": row.pk, "before": before, "after": after})

    def _write(self, row: Correction | Remark | Summary, fields: Fields) -> None:
        if isinstance(row, Correction):
            if "decision" in fields:
                decided = fields["decision"] != Correction.Decision.PENDING
                row.decided_by, row.decided_at = (self.teacher, timezone.now()) if decided else (None, None)
            if "comment" in fields:
                row.commented_by = self.teacher if fields["comment"] else None
            if not row.pk or fields.get("replacement", row.replacement) != row.replacement:
                row.importance, row.scored_band, row.reason = None, None, ""
                self.needs_scores = True
        for name, value in fields.items():
            setattr(row, name, value)
        row.version += 1
        row.changed_in = self.page
        row.save()
