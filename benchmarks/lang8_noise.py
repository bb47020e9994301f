"""Clean pairs, written out as Lang-8's correctors might have typed them. The remarks are model-written."""

from random import Random

from edits.align import align
from edits.edit import Edit, apply_edits
from edits.languages import Language

PRAISE = ["OK", "GOOD", "GOOD!", "Fine.", "Perfect!", "◎", "いいですね！", "Nice try", "おしい！"]
REMARKS = {
    "ja": [
        "こちらのほうが自然です",
        "どういう意味ですか？",
        "助詞に注意",
        "写真のことですよね？",
        "I think this is better",
    ],
    "en": ["more natural", "what do you mean?", "we do not say it that way", "past tense here", "やや不自然"],
}
CHOICES = {"ja": ["が", "は", "けど", "でした", "に"], "en": ["the", "a", "was", "to", "have"]}
OPTIONAL = {"ja": ["とても", "の", "私は", "ね"], "en": [" really", " that", " very"]}
NOISES = ["brackets", "praise", "approval", "remark", "choices", "bare choices", "optional", "unrelated"]


def with_tags(source: str, edits: list[Edit], random: Random) -> str:
    def tagged(edit: Edit) -> Edit:
        colour = random.choice(["f-red", "f-blue"])
        struck = f"[sline]{edit.original(source)}[/sline]" * (random.random() < 0.5)
        return Edit(edit.start, edit.end, f"{struck}[{colour}]{edit.replacement}[/{colour}]")

    return apply_edits(source, map(tagged, edits))


def typed(source: str, target: str, unrelated: str, language: Language, random: Random, rate: float) -> tuple[str, str]:
    """A sentence and its correction with tags; at the given rate, with one kind of noise as well."""
    noise = random.choice(NOISES) if random.random() < rate else ""
    edits, space = align(source, target, language), " " * language.spaced
    remark = random.choice(REMARKS[language.code])
    if edits and noise in {"choices", "bare choices", "optional"}:
        first = edits[0]
        choices = f"{first.replacement}/{random.choice(CHOICES[language.code])}"
        optional = f"{first.replacement}({random.choice(OPTIONAL[language.code])})"
        replacement = {"choices": f"({choices})", "bare choices": choices, "optional": optional}[noise]
        edits[0] = Edit(first.start, first.end, replacement)
    text = with_tags(source, edits, random)
    return {
        "brackets": (source, text + space + random.choice(["（{}）", "({})"]).format(remark)),
        "praise": (source, text + space + random.choice(PRAISE)),
        "approval": (target, random.choice(PRAISE)),  # of a sentence that was right
        "remark": (source, text + random.choice([space, " ←", " ※"]) + remark),
        "unrelated": (source, unrelated),
    }.get(noise, (source, text))
