import regex

from edits.languages.base import UnspacedLanguage
from edits.languages.japanese.morphology import FUNCTION_CLASSES, analyse

SHORT_KANA = regex.compile(r"\p{Hiragana}{1,2}|[\p{Katakana}ー]{1,3}")


class Japanese(UnspacedLanguage):
    def joins(self, corrected: str, start: int, end: int) -> bool:
        # 青いでした → 青かったです keeps its で by chance: it is one correction, as no new word begins.
        if not SHORT_KANA.fullmatch(corrected, start, end):
            return False
        return all(word.pos in FUNCTION_CLASSES for word in analyse(corrected) if start <= word.start <= end)
