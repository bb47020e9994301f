"""Choosing the reason to show beside a band. Each comes from a rule that matched, never from the score."""

from edits.edit import Edit
from importance.model import Signals

# The first signal that a change has gives its reason.
BY_SIGNAL = {
    "type PUNCT": "marks",
    "type ORTH": "marks",
    "negation": "negation",
    "negation_stated": "negation",
    "roles": "roles",
    "voice": "roles",
    "transitivity": "roles",
    "opposite": "opposite",
    "quantity": "quantity",
    "person": "person",
    "link": "link",
    "type WO": "order",
    "phrase": "rewording",
    "other_word": "other_word",
    "type SPELL": "spelling",
    "limit": "limit",
    "time": "time",
    "time_stated": "time",
    "modality": "modality",
    "type TENSE": "time",
    "type VERB:TENSE": "verb",
    "type NOUN:NUM": "number",
    **{f"type {code}": "form" for code in ("VERB:SVA", "VERB:FORM", "VERB:INFL", "NOUN:INFL", "NOUN:POSS")},
    **{f"type {code}": "form" for code in ("ADJ:FORM", "MORPH", "CONTR", "STYLE")},
    "type KANJI": "spelling",
    **{f"type {code}": "relation" for code in ("PREP", "PARTICLE")},
    **{f"type {code}": "grammar" for code in ("DET", "PRON", "PART", "CONJ", "COPULA")},
}


def reason(signals: Signals, edit: Edit) -> str:
    otherwise = "missing" if edit.start == edit.end else "rewording" if edit.replacement else "extra"
    return next((code for name, code in BY_SIGNAL.items() if name in signals), otherwise)
