import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corrections.markup import mark_up, with_neighbours
from corrections.models import Remark
from edits.align import align
from edits.edit import Edit
from edits.languages import get_language


def without(element, marked):
    return html.unescape(re.sub(rf"<{element}>.*?</{element}>|<[^>]+>", "", marked, flags=re.DOTALL))


@pytest.mark.parametrize(
    ("text", "edit", "shown"),
    [
        ("I bought it.", Edit(3, 3, "r"), "<del>bought</del><ins>brought</ins>"),
        ("I dont know.", Edit(5, 5, "'"), "<del>dont</del><ins>don&#x27;t</ins>"),
        ("to park", Edit(3, 3, "the "), "<ins>the </ins>"),
        ("a cafe\u0301 here", Edit(6, 7, ""), "<del>cafe\u0301</del><ins>cafe</ins>"),
        ("私か\u3099行く", Edit(1, 2, "き"), "<del>か\u3099</del><ins>き\u3099</ins>"),
        ("👨‍👩‍👧", Edit(0, 1, "👩"), "<del>👨‍👩‍👧</del><ins>👩‍👩‍👧</ins>"),
        ("𠮷田です😀私わ学生です。", Edit(6, 7, "は"), "<del>わ</del><ins>は</ins>"),
        ("a <b>", Edit(2, 5, "<i>"), "<del>&lt;b&gt;</del><ins>&lt;i&gt;</ins>"),
    ],
)
def test_an_edit_is_shown_in_whole_words_and_characters(text, edit, shown):
    assert f'<span class="edit">{shown}</span>' in mark_up(text, [edit])


def test_a_hint_gives_the_place_but_not_the_answer():
    marked = mark_up("She have it.", [Edit(4, 8, "owns")], answers=False)
    assert marked == 'She <span class="edit"><span class="hint">have</span></span> it.'


texts = st.text("ab <&'\r\n\u0301わ😀", max_size=20)


@given(texts, texts, st.integers(0, 20), st.integers(1, 20))
def test_the_page_holds_exactly_the_written_and_the_corrected_text(written, corrected, start, length):
    edits = align(written, corrected, get_language("ja"))
    marked = mark_up(written, edits, [Remark(pk=1, start=start, end=start + length)])
    assert (without("ins", marked), without("del", marked)) == (written, corrected)


@pytest.mark.parametrize(
    ("text", "edit", "excerpt"),
    [
        ("Last week I go to town.", Edit(12, 14, "went"), "I go to"),
        ("It rained. Go home.", Edit(11, 13, "Come"), " Go home."),
        ("昨日友だちを鎌倉へ行った。", Edit(5, 6, "と"), "昨日友だちを鎌倉へ"),
    ],
)
def test_an_edit_alone_is_shown_with_its_neighbours(text, edit, excerpt):
    assert text[slice(*with_neighbours(text, edit))] == excerpt
