"""What an edit does to the meaning, as far as a language's rules can tell.

negation, modality, link, person, quantity   yes or no, can or must, but or so, he or she, or how many, differs
roles, voice, transitivity, opposite         who does what to whom differs, or a word stands for its opposite
time, number                                 tense, or singular and plural, differs
negation_stated, time_stated, number_stated  the same, where another word of the sentence gives the intention away
case, limit, same_role                       a particle changes the role of a thing, sets a limit, or keeps the role
other_word, look_alike, non_word             the word as written is another real word, one spelt much like it, or none
same_reading, similar_sound, same_sense      the two sound the same, nearly so, or differ only in usage
all_kana                                     no kanji is near, so the encoder and MeCab both overreact
word_missing, word_extra                     a content word is lacking, or is one too many
"""

from collections.abc import Iterator

from edits.edit import Edit
from edits.languages import Language
from edits.languages.english import contrasts as english
from edits.languages.error_types import words
from edits.languages.japanese import contrasts as japanese

RULES = {"en": english.contrasts, "ja": japanese.contrasts}


def contrasts(text: str, edit: Edit, language: Language) -> set[str]:
    return set(RULES.get(language.code, _in_any_language)(text, edit))


def _in_any_language(text: str, edit: Edit) -> Iterator[str]:
    before, after = (
        [word for word in words(side) if word.isdecimal()] for side in (edit.original(text), edit.replacement)
    )
    if before and after and "".join(before) != "".join(after):
        yield "quantity"
