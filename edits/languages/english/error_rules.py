"""Rules that give an English edit its error type: ERRANT's, with a lexicon and the word before in place of a parser."""

from functools import lru_cache

from rapidfuzz.distance import Prefix

from edits.edit import Edit
from edits.languages.english import word_classes as classes
from edits.languages.english.lexicon import is_word, lemmas, share_lemma, tags
from edits.languages.error_types import looks_misspelt, surface_type, words

CONTEXT = 24  # characters, to find the word before
CONTRACTED = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
IRREGULAR_CONTRACTIONS = {
    **{word: ["can", "not"] for word in ("can't", "cant", "cannot")},
    **{word: ["will", "not"] for word in ("won't", "wont")},
    **{f"{verb}nt": [verb, "not"] for verb in classes.AUXILIARIES - {"can", "be"}},
}
CLOSED_CLASSES = {
    "DET": classes.DETERMINERS - {"that"},
    "PREP": classes.PREPOSITIONS,
    "PRON": classes.PRONOUNS | classes.POSSESSIVES | {"this"},
    "CONJ": classes.CONJUNCTIONS,
    "PART": classes.PARTICLES | classes.PREPOSITIONS,
    "ADV": classes.ADVERBS | classes.NEGATIVES,
}
FREQUENCY = {"always", "usually", "often", "sometimes", "never", "also", "really"}
BEFORE_VERBS = classes.AUXILIARIES | (classes.PRONOUNS - {"her", "one"}) | {"to", "not"} | FREQUENCY
BEFORE_NOUNS = (classes.DETERMINERS | classes.PREPOSITIONS | {"many", "few", "two", "three", "one"}) - {"to", "that"}
SOUND_ALIKE = [
    set(pair.split())
    for pair in ("to too", "there their", "then than", "loose lose", "were where", "weather whether", "of off")
]
TAKE_INFINITIVE = {"want", "need", "like", "try", "decide", "hope", "plan", "have", "start", "learn", "forget", "let"}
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


def classify(text: str, edit: Edit) -> str:
    previous = text[max(edit.start - CONTEXT, 0) : edit.start].split()[-1:]
    following = text[edit.end : edit.end + CONTEXT].split()[:1]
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
    previous, following = "".join(expanded(previous)[-1:]), "".join(words(following)[:1])
    while before and after and before[0] == after[0]:
        previous, before, after = before[0], before[1:], after[1:]
    while before and after and before[-1] == after[-1]:
        following, before, after = before[-1], before[:-1], after[:-1]
    if len(before) == len(after) == 1 and (code := _same_word_type(before[0], after[0], previous)):
        return code
    if before + after == ["to"] and _is_infinitive(previous, following):
        return "VERB:FORM"
    return _phrase_type(before, after, previous, following)


def _is_infinitive(previous: str, following: str) -> bool:
    """The `to` of want to work, and not that of go to work."""
    takes_verb = previous in classes.MODALS or not TAKE_INFINITIVE.isdisjoint(lemmas(previous).get("VERB", ()))
    return "VB" in tags(following) and (takes_verb or "NOUN" not in lemmas(following))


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


def _phrase_type(before: list[str], after: list[str], previous: str, following: str) -> str:
    changed = {*before, *after}
    if changed <= classes.AUXILIARIES:
        helps_a_verb = "VERB" in lemmas(following) or following in classes.PRONOUNS | classes.ADVERBS
        return "VERB:TENSE" if helps_a_verb or changed & classes.MODALS or len(changed) > 2 else "VERB"
    if changed <= {"this", "that", "these", "those"} and before and after:
        return "DET"
    for code, members in CLOSED_CLASSES.items():
        if changed <= members:
            return "ADJ:FORM" if changed in ({"more"}, {"most"}) else code
    if changed & {"more", "most"} and before and after and before[-1][:3] == after[-1][:3]:
        return "ADJ:FORM"
    if max(len(before), len(after)) > 1:
        return _verb_group_type(before, after) or "OTHER"
    if changed in SOUND_ALIKE:
        return "SPELL"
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
