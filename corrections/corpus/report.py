"""What became of a file, as plain text."""

from collections.abc import Iterator

from corrections.models import CorpusImport
from edits.corpora.tally import Tally


def report_lines(imported: CorpusImport) -> Iterator[str]:
    yield from (f"Skipped {name}: it is not a corpus.\n" for name in imported.skipped_files)
    yield from (f"Rejected {line}\n" for line in imported.rejected_lines.iterator())


def summary(imported: CorpusImport) -> str:
    lines = [
        f"Import {imported.pk}, {imported.name} ({imported.stage}): {imported.added:,} entries added, "
        f"{imported.duplicates:,} already stored, {imported.rejected:,} lines rejected. Terms: {imported.licence}."
    ]
    lines += [
        f"  {code}: {counts.sentences:,} sentences ({counts.rules['unreviewed']:,} unreviewed) "
        f"gave {counts.changed:,} changed and {counts.unchanged:,} unchanged pairs"
        for code, counts in Tally.from_json(imported.tally).largest_first()
    ]
    return "\n".join(lines)
