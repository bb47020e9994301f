"""A learner's text as HTML, with its edits in place. Outside the <ins> elements it is exactly the text as typed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import regex
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from corrections.models import Correction, Remark
from edits.edit import Edit

LONGEST_WORD = 64
LETTER = r"(?:(?![\p{Han}\p{Hiragana}\p{Katakana}ーｰ\p{Line_Break=SA}])(?=[\p{L}\p{N}])\X)"
UNIT = regex.compile(rf"{LETTER}+(?:['’]{LETTER}+)*|\X")  # a word, or one character where words have no spaces
NEIGHBOUR = (
    r"(?:[\p{Han}\p{Katakana}ー]{0,4}\p{Hiragana}{1,6}\p{M}*"  # a Japanese word with its ending or particle
    r"|[\p{Han}\p{Katakana}ー\p{Line_Break=SA}]{1,5}\p{M}*"
    r"|[\w'’]{1,24})"
)
BEFORE = regex.compile(rf"(?r){NEIGHBOUR}?[,、]? ?")
AFTER = regex.compile(rf" ?{NEIGHBOUR}?[.。?？!！]?")


def mark_up(
    text: str,
    changes: Iterable[Correction | Edit],
    remarks: Sequence[Remark] = (),
    span: tuple[int, int] | None = None,
    answers: bool = True,
) -> SafeString:
    """Renders `span` of the text, or all of it. Without `answers`, only the places of the edits are given away."""
    position, last = span or (0, len(text))
    inside = sorted((c for c in changes if position <= c.start and c.end <= last), key=lambda c: (c.start, c.end))
    pieces: list[str] = []
    for index, change in enumerate(inside):
        if change.start < position:  # it overlaps the one before
            continue
        limit = next((later.start for later in inside[index + 1 :] if later.start >= change.end), last)
        shown = whole_units(text, Edit(change.start, change.end, change.replacement), position, limit)
        pieces += _plain(text, position, shown.start, remarks)
        pieces.append(_within(remarks, shown.start, shown.end, _edit(text, shown, change, answers)))
        position = shown.end
    return mark_safe("".join([*pieces, *_plain(text, position, last, remarks)]))


def whole_units(text: str, edit: Edit, first: int, last: int) -> Edit:
    """The same change, widened within `text[first:last]` until it splits no word, accent or emoji on either side."""
    first, last = max(first, edit.start - LONGEST_WORD), min(last, edit.end + LONGEST_WORD)
    head = text[max(first, text.rfind(" ", first, edit.start)) : edit.start]
    tail = text[edit.end : last].partition(" ")[0]
    before = after = 0
    for side in (edit.original(text), edit.replacement):
        left, right = len(head), len(head) + len(side)
        for unit in UNIT.finditer(head + side + tail):
            if unit.start() < left < unit.end():
                before = max(before, left - unit.start())
            if unit.start() < right < unit.end():
                after = max(after, unit.end() - right)
    return Edit(edit.start - before, edit.end + after, head[len(head) - before :] + edit.replacement + tail[:after])


def with_neighbours(text: str, edit: Edit) -> tuple[int, int]:
    """The edit's span with a word, or a few characters where words have no spaces, on either side."""
    before, after = BEFORE.match(text, 0, edit.start), AFTER.match(text, edit.end)
    return before.start() if before else edit.start, after.end() if after else edit.end


def _edit(text: str, shown: Edit, change: Correction | Edit, answers: bool) -> SafeString:
    written = _escaped(shown.original(text))
    if answers:
        body = format_html("<del>{}</del>", written) if written else SafeString()
        body += format_html("<ins>{}</ins>", _escaped(shown.replacement)) if shown.replacement else SafeString()
    else:
        body = format_html('<span class="hint">{}</span>', written)
    if isinstance(change, Correction):
        template = '<span class="edit" data-edit="{}" data-decision="{}">{}</span>'
        return format_html(template, change.pk, change.decision, body)
    return format_html('<span class="edit">{}</span>', body)


def _plain(text: str, start: int, end: int, remarks: Sequence[Remark]) -> Iterator[SafeString]:
    cuts = {cut for remark in remarks for cut in (remark.start, remark.end) if start < cut < end}
    for a, b in pairwise(sorted({start, end, *cuts})):
        yield _within(remarks, a, b, _escaped(text[a:b]))


def _within(remarks: Sequence[Remark], start: int, end: int, html: SafeString) -> SafeString:
    for remark in remarks:
        if remark.start < end and start < remark.end:
            html = format_html('<mark class="remark {}" data-remark="{}">{}</mark>', remark.kind, remark.pk, html)
    return html


def _escaped(text: str) -> SafeString:
    # A browser would drop a bare carriage return, and so shift every offset after it.
    return mark_safe(escape(text).replace("\r", "&#13;"))
