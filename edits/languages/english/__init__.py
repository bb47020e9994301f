from edits.languages.base import Language
from edits.languages.english.lexicon import share_lemma, tags
from edits.languages.english.word_classes import AUXILIARIES, PREPOSITIONS

VERB_HELPERS = AUXILIARIES | {"to"}
DEGREE_HELPERS = {"more", "most"}


class English(Language):
    encoder = "FacebookAI/roberta-base"
    causal_model = "HuggingFaceTB/SmolLM2-135M"

    def governs(self, changed: str, written: str, corrected: str) -> bool:
        if written.lower() == corrected.lower():
            return any(map(str.isupper, changed))  # the capital passes to the new first word
        helpers = set(changed.lower().split())
        if helpers <= DEGREE_HELPERS:
            return share_lemma(written, corrected, "ADJ")
        allowed = VERB_HELPERS | PREPOSITIONS if "VBG" in tags(written) | tags(corrected) else VERB_HELPERS
        return helpers <= allowed and share_lemma(written, corrected, "VERB")
