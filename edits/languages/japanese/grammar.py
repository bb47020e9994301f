from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

import regex

from edits.edit import Edit, apply_edits
from edits.grammar import Grammar, MistakeRule, Traits
from edits.languages.japanese import mistakes
from edits.languages.japanese.confusions import CONFUSED_KANA, confused_words, hiragana, revoicings
from edits.languages.japanese.conjugation import forms_of
from edits.languages.japanese.morphology import analyse

KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー]")
CONTENT = regex.compile(r"[\p{Han}\p{Katakana}]")
PARTICLES = "はがをにでのともへなだ"
FINAL = r"[よねかな]*\W*$"
PAST = regex.compile(rf"(?:た|んだ|たです|たんです){FINAL}")
NOT_PAST = regex.compile(rf"(?:[うくぐすつぬぶむるい]|ません|だ){FINAL}")
POLITE = regex.compile(rf"(?:[まで]す|[まで]した|ません|[まで]しょう|ください){FINAL}")
ENDINGS = [
    ("ます", "ました"),
    ("です", "でした"),
    ("いです", "かったです"),
    ("ません", "ませんでした"),
    ("い", "かった"),
]
ENDINGS += [("だ", "だった"), ("だ", "です"), ("だった", "でした"), ("た", "たです"), ("い", "いです")]
CHATTY = regex.compile(r"めっちゃ|やば[いかっ]|マジ[でか]|まじで|[〜～♪]\W*$|[！!]{2}|笑\W*$|\p{Emoji_Presentation}")
DRAWN_OUT = regex.compile(r"[まで]ー+す")
HONORIFICS = {"さん", "ちゃん", "くん", "君", "先生", "様"}


class JapaneseGrammar(Grammar):
    foreign = regex.compile(r"[^\P{L}\p{Han}\p{Hiragana}\p{Katakana}ー]+")

    def mistake_rules(self, text: Sequence[str]) -> list[MistakeRule]:
        return mistakes.rules(text)

    def restyle(self, sentence: str, random: Random) -> str:
        """Beginners write many words in kana, which is no error."""
        share = random.choice([0, 0, 0, 0.3, 0.7])
        spelled_out = [
            Edit(word.start, word.end, hiragana(word.reading).replace("わたくし", "わたし"))
            for word in analyse(sentence)
            if word.pos in {"名詞", "代名詞", "動詞", "形容詞", "形状詞", "副詞"}
            and word.subclass not in {"固有名詞", "数詞"}
            and mistakes.KANJI.search(word.text)
            and random.random() < share
        ]
        return apply_edits(sentence, spelled_out)

    def alternatives(self, sentence: str, start: int, end: int) -> Iterator[Edit]:
        for position in range(start, end):
            if KANA.match(kana := sentence[position]):
                slips = ["", *revoicings(kana), *CONFUSED_KANA.get(kana, [])]
                yield from (Edit(position, position + 1, other) for other in slips)
                yield from (
                    Edit(position + 1, position + 1, added) for added in ("ーッン" if kana >= "ァ" else "ういっん")
                )
        for word in analyse(sentence):
            if word.end < start or word.start >= end:
                continue
            yield from confused_words(sentence, word)
            if word.start >= start:
                replaced = word.end if word.pos == "助詞" else word.start
                yield from (Edit(word.start, replaced, particle) for particle in PARTICLES)
            if word.pos == "動詞":
                te = sentence[word.end : word.end + 1] in {"て", "で", "た", "だ"}
                forms = forms_of(word)
                for form in [*forms.values(), forms["te"] + "い", forms["masu"] + "ます", forms["masu"] + "ました"]:
                    yield Edit(word.start, word.end + te, form)
        for pair in ENDINGS:
            for written, other in (pair, pair[::-1]):
                match = regex.search(f"{written}(?={FINAL})", sentence)
                if match and match.start() < end and start <= match.end():
                    yield Edit(*match.span(), other)

    def traits(self, sentence: str) -> Traits:
        past = 1 if PAST.search(sentence) else -1 if NOT_PAST.search(sentence) else 0
        return Traits(past, 1 if POLITE.search(sentence) else -abs(past))

    def commonness(self, sentence: str, start: int, end: int) -> float:
        """A misspelt word is unknown to the dictionary, or falls apart into scraps."""
        near = [word for word in analyse(sentence) if word.end >= start and word.start <= end]
        if not all(word.known for word in near):
            return 0.0
        scraps = any(word.pos in {"感動詞", "記号"} or word.subclass == "固有名詞" for word in near)
        return 0.3 if scraps else 1.0

    def is_written_in(self, sentence: str) -> bool:
        """Kanji alone may as well be Chinese, and a Latin name may outweigh the Japanese around it."""
        return len(KANA.findall(sentence)) > 1

    def verbatim(self, sentence: str) -> list[tuple[int, int]]:
        words = analyse(sentence)
        names = [
            (word.start, word.end)
            for word, after in pairwise(words)
            if after.text in HONORIFICS
            and (word.subclass == "固有名詞" or not word.known or "ァ" <= word.text[0] <= "ヶ")
        ]
        return super().verbatim(sentence) + names + [match.span() for match in DRAWN_OUT.finditer(sentence)]

    def allows(self, sentence: str, edit: Edit) -> bool:
        original = edit.original(sentence)
        if not super().allows(sentence, edit) or self.foreign.search(edit.replacement):
            return False
        if not original and edit.replacement in {"は", "が", "を"} and _is_chatty(sentence):
            return False  # chat leaves these out
        if original and edit.replacement and self._only_respelt(sentence, edit):
            return False
        return not self._drops_content(sentence, edit)

    def _only_respelt(self, sentence: str, edit: Edit) -> bool:
        """Kana or kanji, and the width of a mark, are the writer's choice."""
        original = edit.original(sentence)
        if not any(map(str.isalpha, original + edit.replacement)):
            return True
        if bool(mistakes.KANJI.search(original)) == bool(mistakes.KANJI.search(edit.replacement)):
            return False
        return _reading(sentence) == _reading(edit.apply(sentence))

    def _drops_content(self, sentence: str, edit: Edit) -> bool:
        removed = [word for word in analyse(sentence) if edit.start <= word.start and word.end <= edit.end]
        content = [
            word
            for word in removed
            if word.pos in {"名詞", "動詞", "形容詞", "形状詞", "副詞", "代名詞"}
            and (CONTENT.search(word.text) or (len(word.text) > 2 and word.subclass != "非自立可能"))
        ]
        kanji_lost = len(mistakes.KANJI.findall(edit.original(sentence))) > 0 and not edit.replacement
        if not content:
            return kanji_lost
        end = edit.start + len(edit.replacement)
        added = [word for word in analyse(edit.apply(sentence)) if word.end > edit.start and word.start < end]
        return sum(word.pos not in {"助詞", "助動詞", "補助記号"} for word in added) < len(content)


def _is_chatty(sentence: str) -> bool:
    return bool(CHATTY.search(sentence)) and not POLITE.search(sentence)


def _reading(sentence: str) -> str:
    return hiragana("".join(word.reading for word in analyse(sentence))).replace("わたくし", "わたし")
