"""Rules that give an English edit its error type: ERRANT's, with a lexicon and the word before in place of a parser."""

from functools import lru_cache

from rapidfuzz.distance import Prefix

from edits.edit import Edit
from edits.languages.english import word_classes as classes
from edits.languages.english.lexicon import is_word, lemmas, tags
from edits.languages.error_types import looks_misspelt, surface_type, words

CONTEXT = 24  # characters, to find the word before
CONTRACTED = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
IRREGULAR_CONTRACTIONS = {"can't": ["can", "not"], "cannot": ["can", "not"], "won't": ["will", "not"]}
CLOSED_CLASSES = {
    "DET": classes.DETERMINERS - {"that"},
    "PREP": classes.PREPOSITIONS,
    "PRON": classes.PRONOUNS | classes.POSSESSIVES | {"this"},
    "CONJ": classes.CONJUNCTIONS,
    "PART": classes.PARTICLES | classes.PREPOSITIONS,
    "ADV": classes.ADVERBS | classes.NEGATIVES,
}
BEFORE_VERBS = classes.AUXILIARIES | (classes.PRONOUNS - {"her", "one"}) | {"to", "not"}
BEFORE_NOUNS = (classes.DETERMINERS | classes.PREPOSITIONS | {"many", "few", "two", "three", "one"}) - {"to", "that"}
DEGREES = {"JJR", "JJS", "RBR", "RBS"}
PAST = {"VBD", "VBN"}
SUFFIXES = ("ly", "ness", "ion", "ment", "ity", "ful", "ous", "al", "ive", "ic", "ce", "ing", "ed", "er", "y", "ese")


def expanded(text: str) -> list[str]:
    """The words, with contractions written out."""
    return [piece for word in words(text) for piece in _expand(word)]


def _expand(word: str) -> list[str]:
    if word in IRREGULAR_CONTRACTIONS:
        return IRREGULAR_CONTRACTIONS[word]
    if word.endswith("'s") and word[:-2] in classes.PRONOUNS:
        return [word[:-2], "is"]
    ending = next((ending for ending in CONTRACTED if word.endswith(ending)), None)
    return [word.removesuffix(ending), CONTRACTED[ending]] if ending else [word]


def share_lemma(first: str, second: str, pos: str) -> bool:
    return not set(lemmas(first).get(pos, ())).isdisjoint(lemmas(second).get(pos, ()))


def classify(text: str, edit: Edit) -> str:
    previous = text[max(edit.start - CONTEXT, 0) : edit.start].split()[-1:]
    following = (
        text[edit.end : edit.end + CONTEXT].split()[:1] if "to" in edit.original(text) + edit.replacement else []
    )
    return _classify(edit.original(text), edit.replacement, "".join(previous), "".join(following))


@lru_cache(maxsize=2**16)
def _classify(written: str, corrected: str, previous: str, following: str) -> str:
    if code := surface_type(written, corrected):
        return "NOUN:POSS" if code == "PUNCT" and "s'" in (written + corrected).replace("’", "'") else code
    before, after = expanded(written), expanded(corrected)
    bare, right_bare = ("".join(words(side)).replace("'", "") for side in (written, corrected))
    if before == after or (bare == right_bare and len(before) != len(after)):
        return "CONTR"
    if any(word.endswith("'s") for word in before + after) and bare.rstrip("s") == right_bare.rstrip("s"):
        return "NOUN:POSS"
    previous = "".join(expanded(previous)[-1:])
    while before and after and before[0] == after[0]:
        previous, before, after = before[0], before[1:], after[1:]
    while before and after and before[-1] == after[-1]:
        following, before, after = before[-1], before[:-1], after[:-1]
    if len(before) == len(after) == 1 and (code := _same_word_type(before[0], after[0], previous)):
        return code
    if before + after == ["to"] and "VB" in tags(following.strip(".,!?")) and not _is_destination(previous, following):
        return "VERB:FORM"
    return _phrase_type(before, after, previous)


def _is_destination(previous: str, following: str) -> bool:
    """The `to` of go to school, where school could also be a verb."""
    return "NOUN" in lemmas(following.strip(".,!?")) and any(share_lemma(previous, v, "VERB") for v in ("go", "come"))


def _same_word_type(written: str, corrected: str, previous: str) -> str | None:
    """The type of a word that was misspelt, or put in the wrong form."""
    if written.isalpha() and not is_word(written):
        return _non_word_type(written, corrected)
    as_noun, as_verb = share_lemma(written, corrected, "NOUN"), share_lemma(written, corrected, "VERB")
    if {written, corrected} <= classes.FUNCTION_WORDS - classes.AUXILIARIES:
        return None
    if as_noun and not (as_verb and (previous in BEFORE_VERBS or {written, corrected} & classes.AUXILIARIES)):
        return "NOUN:NUM"
    if as_verb:
        return _verb_type(written, corrected, previous)
    if share_lemma(written, corrected, "ADJ") and (tags(written) | tags(corrected)) & DEGREES:
        return "ADJ:FORM"
    stem = Prefix.similarity(written, corrected)
    derived = written.endswith(SUFFIXES) or corrected.endswith(SUFFIXES)
    return "MORPH" if derived and stem >= max(4, min(len(written), len(corrected)) - 3) else None


def _non_word_type(written: str, corrected: str) -> str | None:
    """A regular ending on an irregular word (goed, childs), or else a misspelling."""
    for pos, endings in (("VERB", ("ed", "d")), ("NOUN", ("s", "es"))):
        for lemma in lemmas(corrected).get(pos, ()):
            stems = (lemma, lemma + lemma[-1], corrected)
            if written in {stem + ending for stem in stems for ending in endings}:
                return f"{pos}:INFL"
    if written.endswith(("er", "est")) and not written.startswith(corrected[:2]) and tags(corrected) & DEGREES:
        return "ADJ:FORM"
    return "SPELL" if looks_misspelt(written, corrected) or written[0] == corrected[0] else None


def _verb_type(written: str, corrected: str, previous: str) -> str:
    pair, forms = {written, corrected}, tags(written) | tags(corrected)
    if pair == {"was", "were"} or pair <= {"am", "is", "are"}:
        return "VERB:SVA"
    if pair & {"bored", "excited", "interested", "tired", "surprised", "confused"} and "VBG" in forms:
        return "MORPH"
    governed = previous in classes.AUXILIARIES or previous in {"to", "not"}
    if governed or "VBG" in forms or pair & {"be", "been"}:
        return "VERB:FORM"
    return "VERB:TENSE" if forms & PAST or "were" in pair else "VERB:SVA"


def _phrase_type(before: list[str], after: list[str], previous: str) -> str:
    changed = {*before, *after}
    if changed <= classes.AUXILIARIES:
        needs_verb = not (before and after) and not changed & classes.MODALS and bool(after)
        return "VERB" if needs_verb and not changed & {"have", "has", "had"} else "VERB:TENSE"
    if changed <= {"this", "that", "these", "those"} and before and after:
        return "DET"
    for code, members in CLOSED_CLASSES.items():
        if changed <= members:
            return "ADJ:FORM" if changed in ({"more"}, {"most"}) else code
    if changed & {"more", "most"} and before and after and before[-1][:3] == after[-1][:3]:
        return "ADJ:FORM"
    if code := _verb_group_type(before, after):
        return code
    if max(len(before), len(after)) > 1:
        return "OTHER"
    return _word_class(changed, previous)


def _verb_group_type(before: list[str], after: list[str]) -> str | None:
    """One verb with other helpers: go → will go, to go → going."""
    if not (before and after and share_lemma(before[-1], after[-1], "VERB")):
        return None
    helpers = {*before[:-1], *after[:-1]}
    if helpers <= classes.AUXILIARIES | {"not"}:
        return "VERB:TENSE"
    return "VERB:FORM" if helpers <= {"to", "for"} else None


def _word_class(changed: set[str], previous: str) -> str:
    """The open class that the words on both sides can belong to, the likeliest after the word before."""
    order = ["VERB", "ADJ", "ADV", "NOUN"] if previous in BEFORE_VERBS else ["ADJ", "ADV", "NOUN", "VERB"]
    if previous in BEFORE_NOUNS:
        order = ["ADJ", "NOUN", "ADV", "VERB"]
    if changed & (classes.FUNCTION_WORDS - classes.AUXILIARIES):
        return "OTHER"
    shared = next((pos for pos in order if all(pos in lemmas(word) for word in changed)), None)
    return shared or "OTHER"
