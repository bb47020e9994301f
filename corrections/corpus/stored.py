"""Going through imported entries a batch at a time, with no cursor or transaction left open in between."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet

from corrections.corpus.importing import BATCH, discard_upload
from corrections.models import CorpusEntry, CorpusImport, Job
from edits.corpora.cleaning import clean
from edits.corpora.tally import Tally


def live_imports() -> QuerySet[CorpusImport]:
    return CorpusImport.objects.exclude(stage=CorpusImport.Stage.REMOVING)


def imports_in(language: str) -> list[CorpusImport]:
    """The newest first."""
    return [each for each in live_imports() if language in each.tally]


def whole_tally() -> Tally:
    return Tally.from_json(*live_imports().values_list("tally", flat=True))


def batches(entries: QuerySet[CorpusEntry]) -> Iterator[list[CorpusEntry]]:
    last = 0
    while batch := list(entries.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield batch
        last = batch[-1].pk


def clean_again(job: Job, imported: CorpusImport) -> None:
    """Applies today's rules to the raw text."""
    tally = Tally()
    for number, batch in enumerate(batches(imported.entries.all())):
        changed = {}
        for row in batch:
            entry = row.entry
            pairs = clean(entry)
            tally.add(entry, pairs)
            if (fields := CorpusEntry.fields_for(pairs))["cleaned"] != row.cleaned:
                changed[row.pk] = fields
        with transaction.atomic():
            job.report(number * BATCH / imported.added, "Cleaning")
            for pk, fields in changed.items():
                CorpusEntry.objects.filter(pk=pk).update(**fields)
    CorpusImport.objects.filter(pk=imported.pk).update(tally=tally.as_json())


def remove(job: Job, imported: CorpusImport) -> None:
    for rows in (imported.entries.all(), imported.rejected_lines.all()):
        total, done = rows.count(), 0
        while keys := list(rows.order_by().values_list("pk", flat=True)[:BATCH]):
            job.report(done / total, "Removing")
            done += rows.filter(pk__in=keys).delete()[0]
    discard_upload(imported)
    imported.delete()
