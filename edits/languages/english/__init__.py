from edits.languages.base import Language


class English(Language):
    encoder = "FacebookAI/roberta-base"
    causal_model = "HuggingFaceTB/SmolLM2-135M"
