"""What an English edit does to the meaning, as far as rules can tell. See `edits.contrasts` for the names."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA

from edits.edit import Edit
from edits.languages.english import word_classes as classes
from edits.languages.english.error_rules import SOUND_ALIKE, expanded
from edits.languages.english.lexicon import is_word, lemmas, share_lemma, tags


def _groups(listing: str) -> dict[str, int]:
    """Each word with the number of its comma-separated group."""
    return {word: number for number, group in enumerate(listing.split(",")) for word in group.split()}


PEOPLE = _groups(
    "i me my mine myself, you your yours yourself, he him his himself, she her hers herself,"
    "we us our ours ourselves, they them their theirs themselves"
)
LINKS = _groups(
    "because since, so therefore thus, but although though however nevertheless despite yet, if, unless, or, and, until"
)
NUMBERS = _groups(
    "one first once, two second twice, three third, four fourth, five fifth, six, seven, eight, nine, ten, twelve,"
    "thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty,"
    "seventy, eighty, ninety, hundred hundreds, thousand thousands, million millions, billion billions"
)
MODALITY = _groups("can could able, may might, must, should")
# The two sides of one event or scale. Encoders find these alike, and readers are misled by them most.
OPPOSITES = [
    _groups(listing)
    for listing in [
        *["to into for, from", "before ago, after later", "with, without", "for, against", "up, down", "on, off"],
        *["above over, below under", "inside, outside", "more most, less least fewer", "always often, never rarely"],
        *["lend, borrow", "teach, learn study", "buy, sell", "give send, get receive", "win, lose", "ask, answer"],
        *["remember, forget remind", "start begin, stop finish end", "open, close", "push, pull", "arrive, leave"],
        *["increase rise, decrease fall", "pass, fail", "early, late", "yesterday, tomorrow", "last, next"],
        *["employer, employee", "trainer, trainee", "interviewer, interviewee", "host, guest", "import, export"],
    ]
]
NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
BE = {"be", "am", "is", "are", "was", "were", "been", "being", "get", "got"}
TIME_WORDS = {"yesterday", "ago", "last", "tomorrow", "next", "now", "when", "every", "since", "then"}
COUNTING_WORDS = {*NUMBERS, "a", "an", "many", "several", "few", "some", "all", "these", "those", "every", "each", "of"}
LIGHT_WORDS = classes.FUNCTION_WORDS | classes.ADVERBS | classes.NEGATIVES


def contrasts(text: str, edit: Edit) -> Iterator[str]:
    left, right = expanded(text[: edit.start]), expanded(text[edit.end :])
    before, after = expanded(edit.original(text)), expanded(edit.replacement)
    removed, added = [word for word in before if word not in after], [word for word in after if word not in before]
    if sorted(before) == sorted(after):
        if _swaps_roles(before, after):
            yield "roles"
        return
    yield from _grammar(left, before, after, right)
    yield from _vocabulary(removed, added)
    for name, groups in {"person": PEOPLE, "link": LINKS, "modality": MODALITY}.items():
        if _other_group(removed, added, groups):
            yield name
    if _other_number(removed, added):
        yield "quantity"
    if any(_other_group(_bases(removed), _bases(added), groups) for groups in OPPOSITES):
        yield "opposite"


def _grammar(left: list[str], before: list[str], after: list[str], right: list[str]) -> Iterator[str]:
    clause = {*left[-4:], *right[:2]}
    reworded = _unmatched(before, after) and _unmatched(after, before)  # not easy → difficult reverses nothing
    if _negative(before) != _negative(after) and not reworded and not clause & classes.NEGATIVES:
        yield "negation"
    if len(before) == len(after) == 1 and _negates(*sorted(before + after, key=len)):
        yield "negation"
    written, corrected = (_voice([*left[-2:], *side, *right[:1]]) for side in (before, after))
    if {written, corrected} == {"active", "passive"} and not _unmatched(before, after):
        yield "voice"
    if bool(classes.MODALS & {*before} & MODALITY.keys()) != bool(classes.MODALS & {*after} & MODALITY.keys()):
        yield "modality"
    same_verb = not _unmatched(before, after) and not {*left[-1:]} & (classes.AUXILIARIES | {"to", "not"})
    if same_verb and (written_time := _time(before)) != (time := _time(after)) and written_time and time:
        stated = any(word in TIME_WORDS or (word.isdigit() and len(word) == 4) for word in left + right)
        yield "time_stated" if stated else "time"
    if before[-1:] != after[-1:] and before and after and share_lemma(before[-1], after[-1], "NOUN"):
        yield "number_stated" if any(word in COUNTING_WORDS or word.isdigit() for word in left[-2:]) else "number"


def _swaps_roles(before: list[str], after: list[str]) -> bool:
    """Whether words changed places across a verb or a preposition that stayed: the dog bit the man."""
    moved = [index for index, (first, second) in enumerate(zip(before, after, strict=True)) if first != second]
    if len(moved) < 2 or any(before[index] in classes.AUXILIARIES | classes.ADVERBS for index in moved):
        return False
    between = [before[index] for index in range(moved[0], moved[-1]) if index not in moved]
    return any(word in classes.PREPOSITIONS or "VERB" in lemmas(word) for word in between)


def _vocabulary(removed: list[str], added: list[str]) -> Iterator[str]:
    if {*removed, *added} in SOUND_ALIKE:
        yield "same_reading"
        return
    if any(word.isalpha() and not is_word(word) for word in removed):
        yield "non_word"
        return
    lost, gained = _unmatched(removed, added), _unmatched(added, removed)
    if lost and gained:
        yield "other_word"
        if len(removed) == len(added) == 1 and OSA.distance(lost[0], gained[0]) <= 2:
            yield "look_alike"
    elif lost or gained:
        yield "word_missing" if gained else "word_extra"


def _unmatched(words: list[str], others: list[str]) -> list[str]:
    """The content words that have no relative on the other side."""
    bases, stems = set(_bases(others)), {word[:5] for word in others if len(word) >= 5}
    return [
        word for word in words if word not in LIGHT_WORDS and word[:5] not in stems and bases.isdisjoint(_bases([word]))
    ]


def _bases(words: list[str]) -> list[str]:
    stripped = [word.removesuffix("'s") for word in words]
    return stripped + [base for word in stripped for found in lemmas(word).values() for base in found]


def _other_group(removed: list[str], added: list[str], groups: dict[str, int]) -> bool:
    first, second = ({groups[word] for word in side if word in groups} for side in (removed, added))
    return bool(first and second) and first.isdisjoint(second)


def _other_number(removed: list[str], added: list[str]) -> bool:
    first, second = ("".join(filter(str.isdigit, "".join(side))) for side in (removed, added))
    return bool(first and second and first != second) or _other_group(removed, added, NUMBERS)


def _negative(words: list[str]) -> bool:
    return not classes.NEGATIVES.isdisjoint(words)


def _negates(short: str, long: str) -> bool:
    prefixed = long.removesuffix(short) in NEGATIVE_PREFIXES and ("ADJ" in lemmas(short) or long[:2] in {"un", "di"})
    return (prefixed and is_word(long)) or (short.endswith("ful") and long == short[:-3] + "less")


def _voice(words: list[str]) -> str | None:
    """Of the last main verb, if its form leaves no doubt."""
    for index in reversed(range(len(words))):
        forms = set() if words[index] in LIGHT_WORDS else tags(words[index])
        after_be = not BE.isdisjoint(words[max(index - 2, 0) : index])
        if forms & {"VBN", "VBD", "VBG"}:
            return "passive" if after_be and "VBN" in forms else "active"
    return None


def _time(words: list[str]) -> str | None:
    if "will" in words:
        return "future"
    for word in words:
        if word in {"was", "were", "would", "could"} or "VBD" in tags(word):
            return "past"
        if word in {"is", "are", "am", "can"} or tags(word) & {"VBP", "VBZ"}:
            return "present"
    return None
