from functools import cache

from edits.grammar import Grammar
from edits.languages import Language
from edits.languages.english.grammar import EnglishGrammar
from edits.languages.japanese.grammar import JapaneseGrammar

GRAMMARS: dict[str, type[Grammar]] = {"en": EnglishGrammar, "ja": JapaneseGrammar}


@cache
def get_grammar(language: Language) -> Grammar:
    return GRAMMARS.get(language.code, Grammar)(language)
