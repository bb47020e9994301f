"""What many pages show: marked-up text, bands, error types and the navigation."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language as interface_language
from django.utils.translation import gettext

from corrections.markup import mark_up, with_neighbours
from corrections.models import LONGEST_DIARY, Correction, Remark
from edits.edit import Edit
from edits.error_types import ErrorType, error_types
from edits.languages import get_language
from importance.bands import BAND_NAMES, REASONS, Band

register = template.Library()


@register.filter
def local(texts: Mapping[str, str] | None) -> str:
    """The reader's language of a text that a library gives in several."""
    return texts.get(interface_language() or "en", texts["en"]) if texts else ""


@register.filter
def error_type(code: str, language: str) -> ErrorType:
    kinds = error_types(get_language(language))
    return kinds.get(code, kinds["OTHER"])


@register.filter
def counts_words(language: str) -> bool:
    return get_language(language).spaced


@register.filter
def reason(correction: Correction) -> str:
    return local(REASONS.get(correction.reason))


@register.simple_tag
def band_badge(band: int | None) -> SafeString:
    if band is None:
        return format_html('<span class="band">{}</span>', gettext("Not scored yet"))
    return format_html('<span class="band band-{}">{}</span>', int(band), local(BAND_NAMES[Band(band)]))


@register.simple_tag
def marked_text(
    text: str, changes: Iterable[Correction | Edit], remarks: Iterable[Remark] = (), answers: bool = True
) -> SafeString:
    return mark_up(text, changes, list(remarks), answers=answers)


@register.simple_tag
def in_sentence(correction: Correction, answers: bool = True, reach: int = LONGEST_DIARY) -> SafeString:
    """The correction's own sentence, or `reach` characters of it to either side, with only that edit marked."""
    text = correction.revision.text
    start, end = correction.revision.sentence_around(correction.start, correction.end)
    first, last = max(start, correction.start - reach), min(end, correction.end + reach)
    excerpt = mark_up(text, [correction], span=(first, last), answers=answers)
    return format_html("{}{}{}", "…" * (first > start), excerpt, "…" * (last < end))


@register.simple_tag
def change(correction: Correction) -> SafeString:
    """The edit alone, with just enough of its neighbours to be recognised."""
    text = correction.revision.text
    return mark_up(text, [correction], span=with_neighbours(text, correction.edit))


@register.simple_tag(takes_context=True)
def nav_link(context: Any, name: str, label: str) -> str:
    """A link that is marked as current on its page and on the pages below it."""
    url = reverse(name)
    return link(url, label, current=context["request"].path.startswith(url))


def link(url: str, label: str, current: bool) -> SafeString:
    return format_html('<a href="{}" aria-current="page">{}</a>' if current else '<a href="{}">{}</a>', url, label)
