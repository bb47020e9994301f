"""Edits as the tagger's labels, and back. `to talk → talking` is `to <word> → <ing>`, which serves every verb."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from edits.edit import Edit
from edits.error_types import classify, with_operation
from edits.grammars import get_grammar
from edits.languages import Language

ANY_WORD = "<word>"
WORD = regex.compile(r"\w+")
RELATED = regex.compile(r"(?P<lead>.*)<(?P<relation>\w+)>")


class Description(NamedTuple):
    """An edit as the tagger's three heads see it."""

    kind: str
    removed: str
    added: str


def describe(sentence: str, edit: Edit, language: Language) -> Description:
    return Description(with_operation(classify(sentence, edit, language), edit), *sides(sentence, edit, language))


def sides(sentence: str, edit: Edit, language: Language) -> tuple[str, str]:
    """What an edit removes and what it adds, in the most general terms that fit."""
    removed, added = edit.original(sentence), edit.replacement
    word, other = removed.rpartition(" ")[2], added.rpartition(" ")[2]
    if relation := get_grammar(language).relation(word, other):
        return removed.removesuffix(word).lower() + ANY_WORD, f"{added.removesuffix(other).lower()}<{relation}>"
    if removed[:1].isupper() and added[:1].isupper():
        return removed.lower(), added.lower()
    return removed, added


def edits_described(sentence: str, start: int, removed: str, added: str, language: Language) -> Iterator[Edit]:
    """The edits at `start` that have these sides."""
    literal = removed.removesuffix(ANY_WORD)
    end = start + len(literal)
    related = RELATED.fullmatch(added)
    if sentence[start:end].lower() != literal.lower() or bool(related) != (literal != removed):
        return
    if not related:
        yield Edit(start, end, _capitalised(added) if sentence[start:end] != removed else added)
    elif word := WORD.match(sentence, end):
        grammar = get_grammar(language)
        keeps_capital = sentence[start].isupper() and bool(literal or related["lead"])
        for form in grammar.forms(word[0]):
            if grammar.relation(word[0], form) == related["relation"]:
                replacement = related["lead"] + form
                yield Edit(start, word.end(), replacement.capitalize() if keeps_capital else replacement)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
