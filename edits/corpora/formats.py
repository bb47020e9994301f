"""Each format's lines as entries. A line that is not one comes out too, with the reason."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice, zip_longest

from edits.corpora.entry import Entry, Record, rejected
from edits.corpora.lines import Line
from edits.corpora.scripts import language_codes
from edits.errors import InputError
from edits.languages import get_language
from edits.m2 import parse_block
from edits.tsv import Layout

MOST_SENTENCES = 2000  # in one entry; and as many corrections of one sentence, or M2 edits
MOST_NESTING = 3  # an entry, its corrections, and those of one sentence
DUMP_LINE = re.compile(r'\s*\[\s*(?:"[^"]*"|\d+)\s*,\s*(?:"[^"]*"|\d+)\s*,\s*(?:"|null)')
ENTRIES_LINE = re.compile(r"(\d{1,9})\t[^\t]*\t([^\t]*)\t(\d{1,9})\t")
HALF_CHARACTER = re.compile("[\ud800-\udfff]")
DECODER = json.JSONDecoder(strict=False)  # the dump's strings hold raw control characters


def read_dump(lines: Iterable[Line]) -> Iterator[Record]:
    for number, text, problem in lines:
        if problem:
            yield rejected(number, problem, text)
        elif text.strip():
            try:
                yield Record(number, _dump_entry(text))
            except InputError as error:
                yield rejected(number, str(error), text)


def _dump_entry(text: str) -> Entry:
    too_deep = f"Over the limit of {MOST_NESTING} lists inside one another"
    try:
        fields = DECODER.decode(text)
    except RecursionError:
        raise InputError(too_deep) from None
    except ValueError as error:
        reason = str(getattr(error, "msg", "number too long")).removesuffix(" at").removesuffix(" starting")
        raise InputError(f"Not valid JSON: {reason.lower()}") from None
    if not isinstance(fields, list) or len(fields) != 6:
        raise InputError("Not a list of 6 fields: two ids, two languages, the sentences and their corrections")
    _, writer, learning, native, sentences, corrections = fields
    if not (isinstance(writer, str | int) and isinstance(learning, str | None) and isinstance(native, str | None)):
        raise InputError("The id or a language is not text")
    if not (isinstance(sentences, list) and isinstance(corrections, list | None)):
        raise InputError("The sentences or their corrections are not a list")
    corrections = [each if type(each) is list else [each] for each in corrections or []]
    if len(corrections) != len(sentences):
        # Which sentence would each belong to?
        if any(map(any, corrections)):
            raise InputError(f"There are {len(sentences)} sentences but corrections for {len(corrections)}")
        corrections = [[] for _ in sentences]
    if max(len(sentences), *map(len, corrections), 0) > MOST_SENTENCES:
        raise InputError(f"Over the limit of {MOST_SENTENCES:,} sentences in an entry")
    sentences = ["" if each is None else each for each in sentences]
    corrections = [[each for each in listed if each is not None] for listed in corrections]
    texts = [str(writer), *sentences, *(each for listed in corrections for each in listed)]
    if kinds := set(map(type, texts)) - {str}:
        raise InputError(too_deep if list in kinds else "A sentence or a correction is not text")
    if ("\\ud" in text or "\\uD" in text) and HALF_CHARACTER.search("".join(texts)):
        raise InputError("It holds half of a character (a lone surrogate)")
    natives = language_codes((native or "")[:200])
    return Entry(texts[0], language_codes((learning or "")[:200]), "".join(natives[:1]), sentences, corrections)


def read_entries(lines: Iterable[Line], language: str) -> Iterator[Record]:
    """Lang-8 Learner English: a line for each sentence."""
    entry, address, first = None, "", 0
    for number, text, problem in lines:
        match = ENTRIES_LINE.match(text)
        ended = not text.strip() or (match and match[2] != address)
        if entry and (ended or len(entry.sentences) == MOST_SENTENCES):
            yield Record(first, entry)
            entry = None
        if not text.strip():
            continue
        if problem or not match:
            yield rejected(number, problem or "Not a count, a serial, a URL, a sentence number and a sentence", text)
            continue
        sentence, *corrections = text[match.end() :].split("\t")
        if int(match[1]) and not corrections:
            yield rejected(number, "The corrections that it counts are missing", text)
            continue
        address = match[2]
        if not entry:
            entry, first = Entry(address.partition("/journals/")[0], [language], "", [], [], tokenised=True), number
        entry.sentences.append(sentence)
        entry.corrections.append(corrections)
    if entry:
        yield Record(first, entry)


def read_tsv(lines: Iterable[Line], language: str, tokenised: bool, layout: Layout) -> Iterator[Record]:
    filled = (line for line in lines if line.text.strip())
    for number, text, problem in islice(filled, layout.preamble, None):
        cells = layout.cells(text)
        if problem or len(cells) < 2:
            yield rejected(number, problem or "No tab between the sentence and its correction", text)
        else:
            yield _sentence(number, cells, language, tokenised)


def read_parallel(written: Iterable[Line], corrected: Iterable[Line], language: str) -> Iterator[Record]:
    for source, target in zip_longest(written, corrected, fillvalue=Line(0, "")):
        number = source.number or target.number
        if problem := source.problem or target.problem:
            yield rejected(number, problem, source.text)
        elif source.text.strip() or target.text.strip():
            yield _sentence(number, [source.text, target.text], language, tokenised=False)


def read_m2(lines: Iterable[Line], language: str) -> Iterator[Record]:
    for filled, group in groupby(lines, key=lambda line: bool(line.text.strip())):
        if filled:
            yield _m2_sentence(list(islice(group, MOST_SENTENCES + 1)), language)


def _m2_sentence(block: list[Line], language: str) -> Record:
    first = block[0]
    if len(block) > MOST_SENTENCES:
        return rejected(first.number, f"Over the limit of {MOST_SENTENCES:,} lines without a blank one", first.text)
    if broken := next((line for line in block if line.problem), None):
        return rejected(broken.number, broken.problem, broken.text)
    try:
        cells = parse_block([line[:2] for line in block], get_language(language))
    except InputError as error:
        place, _, problem = str(error).partition(": ")
        return rejected(int(place.split()[1]), problem[0].upper() + problem[1:].rstrip("."), first.text)
    return _sentence(first.number, cells, language, tokenised=True)


def _sentence(number: int, cells: list[str], language: str, tokenised: bool) -> Record:
    source, *corrections = cells
    if not source.strip():
        return rejected(number, "The sentence is empty", " ".join(cells))
    if not any(map(str.strip, corrections)):
        return rejected(number, "The correction is empty", source)
    return Record(number, Entry("", [language], "", [source], [corrections], tokenised))
