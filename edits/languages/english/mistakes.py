"""Rules that put learners' errors of grammar and wording into correct English."""

from collections.abc import Iterator
from random import Random

import regex

from edits.edit import Edit
from edits.grammar import MistakeRule
from edits.languages.english import confusions as known
from edits.languages.english.lexicon import frequency, inflections, lemmas, tags
from edits.languages.english.tokens import content_words, tokens

PAST_TIME = regex.compile(r"(?i)\b(yesterday|last|ago|when|then|after|was|were|this morning|and|but|so|because)\b")
VERB_FOLLOWS = known.SUBJECTS | known.MODALS | known.DO | {"to", "not", "who"}
MID_ADVERBS = {"always", "often", "usually", "never", "also", "still", "really", "sometimes", "already"}
QUESTION_WORDS = {"what", "where", "why", "how", "who"}
NEEDLESS_PREPOSITION = {"discuss": "about", "enter": "to", "visit": "to", "call": "to", "ask": "to", "tell": "to"}
NEEDLESS_PREPOSITION |= {
    "marry": "with",
    "attend": "to",
    "reach": "to",
    "answer": "to",
    "help": "to",
    "contact": "with",
}


def wrong_article(sentence: str, random: Random) -> Iterator[Edit]:
    for token in tokens(sentence):
        if token.word in known.ARTICLES and token.before and token.after:
            yield from [token.dropped()] * 3
            if token.word != "the" or random.random() < 0.3:
                yield token.becomes({"a": random.choice(["an", "the"]), "an": "a", "the": "a"}[token.word])
        elif token.word == "the" and token.after:
            yield Edit(token.start, token.end + 2, sentence[token.end + 1].upper())
        elif not token.start and tags(token.word) & {"NN", "NNS"} and "VB" not in tags(token.word):
            yield Edit(0, token.end, f"The {token.word}")
        elif token.word not in known.FUNCTION_WORDS and token.before in {*known.PREPOSITIONS, *known.BE, *known.HAVE}:
            if token.before != "to" or "VB" not in tags(token.word):
                yield token.preceded_by(random.choice(["the", "the", "a"]))
        elif token.word in known.UNCOUNTABLE | {"last", "next", "home"} and token.before not in known.DETERMINERS | {
            ""
        }:
            yield token.preceded_by(random.choice(["the", "a"]))


def wrong_number(sentence: str, random: Random) -> Iterator[Edit]:
    for token in content_words(sentence):
        forms = inflections(token.word)
        if token.before in VERB_FOLLOWS or "NN" not in forms:
            continue
        if token.word in known.UNCOUNTABLE | {"people", "children", "women", "men"} and token.word[-1] != "s":
            yield from [token.becomes(token.word + "s")] * 2
        elif token.word == forms.get("NNS"):
            yield from [token.becomes(forms["NN"])] * (1 if token.before in {"the", "my", "his", "her"} else 4)
        elif token.before in {"a", "an", "every", "each", "one", "this", "another"} and "NNS" in forms:
            yield token.becomes(forms["NNS"])
        elif token.word == forms["NN"] and token.before in known.PREPOSITIONS and "JJ" not in forms:
            yield token.becomes(forms.get("NNS", token.word))  # a noun with no article here is seldom countable


def wrong_agreement(sentence: str, random: Random) -> Iterator[Edit]:
    swaps = {"is": "are", "are": "is", "was": "were", "were": "was", "has": "have", "have": "has", "does": "do"}
    swaps |= {"doesn't": "don't", "don't": "doesn't", "this": "these", "these": "this", "those": "that"}
    for token in tokens(sentence):
        forms = inflections(token.word)
        if token.word in swaps:
            yield token.becomes(swaps[token.word])
        elif token.word == forms.get("VBZ") and token.before not in known.DETERMINERS | {*known.PREPOSITIONS}:
            if "NNS" not in tags(token.word) or token.before in VERB_FOLLOWS or token.after in known.DETERMINERS:
                yield from [token.becomes(forms["VB"])] * 3
        elif token.word == forms.get("VB") and token.before in {"i", "we", "they", "people", "who"} and "VBZ" in forms:
            yield token.becomes(forms["VBZ"])


def wrong_tense(sentence: str, random: Random) -> Iterator[Edit]:
    present = {"was": "am" if " I was" in f" {sentence}" else "is", "were": "are", "didn't": "don't"}
    present |= {"could": "can", "couldn't": "can't", "would": "will"}
    for token in tokens(sentence):
        forms = inflections(token.word)
        is_past = token.word == forms.get("VBD") and token.before not in known.BE | known.HAVE | known.DETERMINERS
        if token.word in present:
            if PAST_TIME.search(sentence[: token.start] + sentence[token.end :]):
                yield token.becomes(present[token.word])
        elif is_past and "VB" in forms:
            if not token.word.endswith("ed") and token.word not in known.FUNCTION_WORDS:
                yield token.becomes(forms["VB"].removesuffix("e") + "ed")
            if PAST_TIME.search(sentence) or token.before not in {"i", "we", "you", "they"}:
                yield from [token.becomes(forms["VB"])] * 2
            if regex.search(r"(?i)\b(yesterday|last|ago)\b", sentence):
                yield token.becomes("have " + forms["VBN"])
            if random.random() < 0.2:
                yield token.becomes("was " + random.choice([token.word, forms["VB"]]))
        elif token.word in known.HAVE and token.before and regex.search(r"\b(since|ever|never|yet)\b", sentence):
            yield token.dropped()
        elif token.word == forms.get("VB") and token.before in known.SUBJECTS and regex.search(r"(?i)\bif\b", sentence):
            yield token.preceded_by("will")


def wrong_verb_form(sentence: str, random: Random) -> Iterator[Edit]:
    for token in tokens(sentence):
        forms = inflections(token.word)
        if not {"VB", "VBG", "VBD", "VBZ"} <= forms.keys() or token.before in known.DETERMINERS:
            continue
        base, ing, past = forms["VB"], forms["VBG"], forms["VBD"]
        wrong = []
        if token.word == base and token.before == "to":
            wrong = [ing, past]
            yield Edit(token.start - 3, token.end, random.choice([base, base, ing, f"for {base}", f"for {ing}"]))
        elif token.word == base and token.before in known.MODALS:
            wrong = [f"to {base}", past, forms["VBZ"], ing]
        elif token.word == base and token.before in known.DO | {"not", "me", "him", "us"}:
            wrong = [past, past, forms["VBZ"] if token.before in known.DO else f"to {base}"]
        elif token.word == ing and token.before:
            wrong = [base, base, past if token.before in known.BE else f"to {base}"]
        elif token.word == forms["VBN"] and token.before in known.BE | known.HAVE | {"very", "so", "never", "i've"}:
            wrong = [base, base, past, ing]
        elif token.word == base and token.before in known.SUBJECTS and token.word not in known.FUNCTION_WORDS:
            wrong = [ing, f"{'am' if token.before == 'i' else 'are'} {base}"]
        if wrong:
            yield token.becomes(random.choice(wrong))


def wrong_preposition(sentence: str, random: Random) -> Iterator[Edit]:
    for token in tokens(sentence):
        if token.word in known.WRONG_PREPOSITIONS:
            yield from [token.becomes(random.choice(known.WRONG_PREPOSITIONS[token.word].split()))] * 2
            if token.before and token.after:
                yield token.dropped()
        elif token.before and token.before not in known.FUNCTION_WORDS:
            verb = lemmas(token.before).get("VERB", ("",))[0]
            if verb in NEEDLESS_PREPOSITION:
                yield from [token.preceded_by(NEEDLESS_PREPOSITION[verb])] * 2
            elif token.word in {"home", "there", "abroad", "shopping", "swimming", "outside"}:
                yield from [token.preceded_by("to")] * 2
            elif token.word in {"last", "next", "every", "yesterday", "today"}:
                yield token.preceded_by(random.choice(["in", "on", "at"]))


def missing_word(sentence: str, random: Random) -> Iterator[Edit]:
    for token in tokens(sentence):
        if token.word in known.BE | {"it", "do", "did", "there", "who", "as"} and token.before:
            yield Edit(token.start - 1, token.end, "")
        elif token.text == "It" and token.after:
            yield Edit(token.start, token.end + 2, sentence[token.end + 1].upper())


def wrong_word(sentence: str, random: Random) -> Iterator[Edit]:
    for token in tokens(sentence):
        partners = known.WORD_PARTNERS.get(token.word, []) + known.confused_verbs(token.word)
        # The commonest words would otherwise take nearly every turn.
        if partners and random.random() < 5e8 / (frequency(token.word) + 1):
            yield token.becomes(random.choice(partners))


def wrong_word_form(sentence: str, random: Random) -> Iterator[Edit]:
    for token in content_words(sentence):
        if "JJR" in tags(token.word) and token.before:
            yield token.becomes("more " + random.choice([token.word, inflections(token.word).get("JJ", token.word)]))
        elif tags(token.word) & {"JJ", "RB"} and (relatives := known.relatives(token.word)):
            yield token.becomes(relatives[0])
        elif tags(token.word) == {"JJ"} and token.before in known.ARTICLES and "NN" in tags(token.after):
            yield Edit(token.start, token.end + 1 + len(token.after), f"{token.after} {token.word}")


def wrong_order(sentence: str, random: Random) -> Iterator[Edit]:
    for token in tokens(sentence):
        misplaced_adverb = token.word in MID_ADVERBS and token.before and tags(token.after) & {"VB", "VBD", "VBZ"}
        uninverted = token.word in known.BE | known.MODALS and token.after in known.SUBJECTS and token.before
        inverted = token.word in known.SUBJECTS and token.before in QUESTION_WORDS and token.after in known.BE
        if misplaced_adverb or uninverted or inverted:
            end = token.end + 1 + len(token.after)
            yield Edit(token.start, end, f"{sentence[token.end + 1 : end]} {token.text}")


def stray_word(sentence: str, random: Random) -> Iterator[Edit]:
    for token in tokens(sentence):
        subject = tags(token.before) if token.before not in known.FUNCTION_WORDS else set()
        if token.word in known.BE and subject & {"NN", "NNS"}:
            yield token.preceded_by("they" if "NNS" in subject else "it")
        elif token.word not in known.FUNCTION_WORDS and token.before in known.MODALS and "VB" in tags(token.word):
            yield token.preceded_by("be")
        elif token.word in {"many", "most", "some", "million", "few"} and "NNS" in tags(token.after):
            yield Edit(token.end, token.end, " of")
        elif token.before in known.FUNCTION_WORDS and random.random() < 0.03:
            yield token.preceded_by(token.before)


RULES = [
    MistakeRule(20, wrong_article),
    MistakeRule(13, wrong_number),
    MistakeRule(9, wrong_agreement),
    MistakeRule(11, wrong_tense),
    MistakeRule(11, wrong_verb_form),
    MistakeRule(14, wrong_preposition),
    MistakeRule(5, missing_word),
    MistakeRule(6, wrong_word),
    MistakeRule(5, wrong_word_form),
    MistakeRule(2, wrong_order),
    MistakeRule(3, stray_word),
]
