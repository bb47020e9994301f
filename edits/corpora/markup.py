"""What is in a corpus's text and is not language: Lang-8's tags, HTML, control characters and tokenisation."""

import html
import re
import unicodedata

COLOUR = re.compile(r"\[/?(?:f-red|f-blue|f-bold|赤|青)\]", re.IGNORECASE)
STRIKE = re.compile(r"\[(/?)sline\]", re.IGNORECASE)
# Only real tags, since <笑> and <sigh> are the writer's.
HTML_TAG = re.compile(
    r"</?(?:(br|p|div|li)|a|b|i|u|s|em|strong|span|font|img|ul|ol|strike|del|ins|sub|sup|small|big|blockquote)"
    r"(?:\s+[\w-]+\s*=[^<>]*)?\s*/?>",
    re.IGNORECASE,
)
HTML_STRIKE = re.compile(r"<(/?)(?:s|strike|del)>", re.IGNORECASE)
ENTITY = re.compile(r"&(?:amp;)*(?:[a-zA-Z]\w{1,9}|#\d{1,7}|#[xX][\da-fA-F]{1,6});|&amp;")
UNTIDY = re.compile("[\0-\x1f\x7f-\xa0\u200b\u2028\u2029\u3000\ufeff０-９Ａ-Ｚａ-ｚ｡-ﾟ]")
INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")
OTHER_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ｡-ﾟ]+")
SPACE_IN_JAPANESE = re.compile(r"(?<=[、-ヿ一-鿿！-～])[\t-\r]+(?=[、-ヿ一-鿿！-～])")
SPACE_BEFORE_STOP = re.compile(r" (?=[.,!?;:](?:\s|$))")
SPLIT_OFF = re.compile(
    r" (?=[.,!?;:%)\]]+(?:\s|$)|(?:n['’]t|['’](?:s|m|d|re|ve|ll))\b)|(?<=[(\[$]) |(?<=\bcan) (?=not\b)", re.IGNORECASE
)
QUOTATION = re.compile(r'(?:"|``) ([^"]+?) (?:"|\'\')')


def without_tags(text: str) -> str | None:
    """Coloured text stays, and struck text goes. None if a strike never ends, as its reach cannot be told."""
    first, *rest = STRIKE.split(COLOUR.sub("", text))
    kept, depth, inside = [first], 0, ""
    for closes, piece in zip(rest[::2], rest[1::2], strict=True):
        depth = max(depth - 1, 0) if closes else depth + 1
        if depth:
            inside = piece if closes else inside + piece
        else:
            kept.append(piece)
            inside = ""
    return None if inside.strip() else "".join(kept)


def without_html(text: str) -> str:
    """HTML's strikes become Lang-8's."""
    text = HTML_TAG.sub(lambda tag: "\n" if tag[1] else "", HTML_STRIKE.sub(r"[\1sline]", text))
    return ENTITY.sub(lambda entity: html.unescape(re.sub(r"^&(?:amp;)+(?=.)", "&", entity[0])), text)


def tidied(text: str) -> str:
    """Without control characters, and with letters, digits and katakana in their usual widths."""
    text = INVISIBLE.sub("", SPACE_IN_JAPANESE.sub("", text))
    return OTHER_WIDTH.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)


def detokenised(text: str) -> str:
    """“I do n't know .” as a learner would have typed it."""
    return SPLIT_OFF.sub("", QUOTATION.sub(r'"\1"', text))
