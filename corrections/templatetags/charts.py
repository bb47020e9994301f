"""The site's charts. Geometry is in SVG attributes, as percentages, so text keeps its size at any width."""

from collections.abc import Iterable
from itertools import pairwise
from math import floor, log10
from typing import Any, NamedTuple

from django import template

register = template.Library()


class Datum(NamedTuple):
    label: str
    value: float
    url: str = ""


class Dot(NamedTuple):
    datum: Datum
    x: str
    y: str


@register.inclusion_tag("charts/bars.html")
def bar_chart(data: Iterable[Datum], caption: str) -> dict[str, Any]:
    """A labelled bar for each datum. It is a table, and so reads as one."""
    data = list(data)
    longest = max((datum.value for datum in data), default=0) or 1
    return {"caption": caption, "bars": [(datum, _percent(datum.value / longest)) for datum in data]}


@register.inclusion_tag("charts/trend.html")
def trend_chart(data: Iterable[Datum], caption: str) -> dict[str, Any]:
    """A line through data in the order of time, on an axis from zero, with the figures folded away below."""
    data = list(data)
    top = round_ceiling(max((datum.value for datum in data), default=0))
    dots = [
        Dot(datum, _percent(index / (len(data) - 1) if len(data) > 1 else 0.5), _percent(1 - datum.value / top))
        for index, datum in enumerate(data)
    ]
    ticks = [(top * share, _percent(1 - share)) for share in (0, 0.5, 1)]
    return {"caption": caption, "dots": dots, "segments": list(pairwise(dots)), "ticks": ticks}


def round_ceiling(value: float) -> float:
    """The least round number that is at least `value` and whose half is round too."""
    if value <= 1:
        return 1
    power = 10.0 ** floor(log10(value))
    return next(step * power for step in (1, 2, 3, 4, 6, 8, 10) if step * power >= value)


def _percent(share: float) -> str:
    return f"{share:.1%}"
