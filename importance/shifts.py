"""How far a change moves a sentence encoder's reading of the text."""

from collections.abc import Sequence

import torch
from transformers import AutoModel

from edits.languages import Language
from edits.neural import fast_dtype, load_model, load_tokenizer
from importance.changes import Change
from importance.encoding import distance, hidden_states
from importance.pretrained import SENTENCE_ENCODER

CONTEXT_WORDS = 10  # on each side of the change
CHARACTERS_A_WORD = 2  # where words have no spaces
PIECE = 126  # tokens that the encoder was trained to take; longer text is read in pieces, and none is dropped
# A mean over n tokens dilutes one edit: 1 - cos falls about as fast as n to this power.
DILUTION = 1.5


def sentence_shifts(changes: Sequence[Change], language: Language) -> list[float]:
    """The distance between the text around each change before and after it, with length taken out."""
    windows = [_window(change, language) for change in changes]
    found = _compare([(window.before, window.after) for window in windows])
    return [shift * tokens**DILUTION for shift, tokens in found]


def _window(change: Change, language: Language) -> Change:
    reach = CONTEXT_WORDS * (1 if language.spaced else CHARACTERS_A_WORD)
    left, right = language.spans(change.left), language.spans(change.right)
    start = left[-reach][0] if len(left) > reach else 0
    end = right[reach - 1][1] if len(right) > reach else len(change.right)
    return change._replace(left=change.left[start:], right=change.right[:end])


def _compare(pairs: Sequence[tuple[str, str]]) -> list[tuple[float, int]]:
    """For each pair, 1 - cos of the mean vectors, and the length of its longer side in tokens."""
    if not pairs:
        return []
    tokenizer, model = load_tokenizer(SENTENCE_ENCODER), load_model(SENTENCE_ENCODER, AutoModel, fast_dtype())
    texts = sorted({text for pair in pairs for text in pair})
    ids = dict(zip(texts, tokenizer(texts, add_special_tokens=False).input_ids, strict=True))
    pieces = [(text, start) for text in texts for start in range(0, len(ids[text]) or 1, PIECE)]
    rows = [[tokenizer.cls_token_id, *ids[text][at : at + PIECE], tokenizer.sep_token_id] for text, at in pieces]
    sums = {text: torch.zeros(model.config.hidden_size) for text in texts}
    for index, states in hidden_states(model, rows, tokenizer.pad_token_id):
        sums[pieces[index][0]] += states.sum(0)
    return [(distance(sums[a], sums[b]), min(max(len(ids[a]), len(ids[b])), PIECE) + 2) for a, b in pairs]
