"""The methods of Nagata and Takamura (2022), as published: 1 - cos over the last layer of BERT.

sentence    the [CLS] vectors before and after
word        the mean vectors of the edited words. An empty side takes its right neighbour, as the figures of the
            paper's Table 1 do, although its text says both neighbours
neighbours  the words on either side of the edit, adjacent edits being merged: the paper's suggestion for future work
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import torch
from transformers import AutoModel

from edits.align import align
from edits.edit import Edit, apply_edits
from edits.languages import Language
from edits.neural import load_model, load_tokenizer
from importance.encoding import distance, hidden_states
from importance.pretrained import published_encoder

WINDOW = 510  # tokens: BERT's limit, less [CLS] and [SEP]
REACH = 4000  # characters on each side of an edit, which is more than the window can hold


class Side(NamedTuple):
    """A text and where it was edited."""

    text: str
    spans: list[tuple[int, int]]


class PublishedScorer:
    def __init__(self, language: Language, method: str) -> None:
        self.language = language
        self.method = self.version = method
        self.tokenizer = load_tokenizer(published_encoder(language))
        self.model = load_model(published_encoder(language), AutoModel, torch.float32)

    def score_pairs(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        return self._distances([(before, align(before, after, self.language)) for before, after in pairs])

    def score_edits(self, sentences: Sequence[tuple[str, Sequence[Edit]]]) -> list[list[float]]:
        """Each edit is applied alone, with the sentence's other errors left in."""
        found = iter(
            self._distances([(text, self._with(edit, edits, text)) for text, edits in sentences for edit in edits])
        )
        return [[next(found) for _ in edits] for _, edits in sentences]

    def _with(self, edit: Edit, edits: Sequence[Edit], text: str) -> list[Edit]:
        if self.method != "neighbours":
            return [edit]
        return next(run for run in _adjacent_runs(text, edits) if edit in run)

    def _distances(self, cases: Sequence[tuple[str, list[Edit]]]) -> list[float]:
        # A sentence as written is the same for all its edits, so each distinct window is encoded once.
        readers: dict[tuple[int, ...], list[tuple[int, int, list[int]]]] = defaultdict(list)
        for number, (text, edits) in enumerate(cases):
            for which, side in enumerate(_sides(text, edits) if edits else ()):
                ids, positions = self._window(side)
                readers[ids].append((number, which, positions))
        rows = list(readers)
        vectors = torch.zeros(len(cases), 2, self.model.config.hidden_size)
        for index, states in hidden_states(self.model, rows, self.tokenizer.pad_token_id):
            for number, which, positions in readers[rows[index]]:
                vectors[number, which] = states[positions].mean(0)
        return [0.0 if before.equal(after) else distance(before, after) for before, after in vectors]

    def _window(self, side: Side) -> tuple[tuple[int, ...], list[int]]:
        """The token ids around the edit, and the positions among them of the vectors to compare."""
        encoded = self.tokenizer(side.text, add_special_tokens=False, return_offsets_mapping=True)
        starts, ends = ([span[which] for span in encoded.offset_mapping] for which in (0, 1))
        edited = [range(bisect_right(ends, start), bisect_left(starts, end)) for start, end in side.spans]
        first = max(0, min(edited[0].start - WINDOW // 2, len(starts) - WINDOW))
        ids = (self.tokenizer.cls_token_id, *encoded.input_ids[first : first + WINDOW], self.tokenizer.sep_token_id)
        if self.method == "sentence":
            return ids, [0]
        if self.method == "word":
            tokens = [token for span in edited for token in span or [span.start]]
        else:
            inside = {token for span in edited for token in span}
            tokens = [token for span in edited for token in (span.start - 1, span.stop) if token not in inside]
        return ids, [min(token - first + 1, len(ids) - 1) for token in tokens]


def _sides(text: str, edits: list[Edit]) -> tuple[Side, Side]:
    offset = max(edits[0].start - REACH, 0)
    text, edits = text[offset : edits[-1].end + REACH], [edit.shifted(-offset) for edit in edits]
    spans, growth = [], 0
    for edit in edits:
        spans.append((edit.start + growth, edit.start + growth + len(edit.replacement)))
        growth += len(edit.replacement) - (edit.end - edit.start)
    return Side(text, [(edit.start, edit.end) for edit in edits]), Side(apply_edits(text, edits), spans)


def _adjacent_runs(text: str, edits: Sequence[Edit]) -> list[list[Edit]]:
    runs: list[list[Edit]] = []
    for edit in sorted(edits):
        if runs and not edit.overlaps(runs[-1][-1]) and not text[runs[-1][-1].end : edit.start].strip():
            runs[-1].append(edit)
        else:
            runs.append([edit])
    return runs
