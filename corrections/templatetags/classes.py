"""What the pages of a class show beside its rows."""

from typing import Any
from urllib.parse import urlsplit

import segno
from babel import Locale
from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language as interface_language

from corrections.templatetags.akapen import link

register = template.Library()


@register.filter("name_of_language")  # i18n has a language_name, which is English and knows fewer languages
def language_name(code: str) -> str:
    """In the reader's language."""
    return str(Locale(interface_language() or "en").languages.get(code, code))


@register.filter
def qr_code(url: str) -> SafeString:
    # Any mask can be scanned, and choosing the best takes most of the time on a page of slips.
    return mark_safe(segno.make_qr(url, mask=2).svg_inline(omitsize=True, light="#fff", svgclass=None))


@register.filter
def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in {"localhost", "127.0.0.1", "::1"}


@register.simple_tag(takes_context=True)
def class_tab(context: Any, name: str, label: str) -> SafeString:
    url = reverse(name, args=[context["course"].pk])
    return link(url, label, current=context["request"].path == url)
