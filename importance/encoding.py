"""Running an encoder over many texts at once."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch

from edits.neural import batches, pad

BATCH_TOKENS = 256  # on a CPU, larger batches lose more to padding than they gain


def hidden_states(model: Any, rows: Sequence[Sequence[int]], padding: int) -> Iterator[tuple[int, torch.Tensor]]:
    """The index and last layer of each row of token ids, a batch at a time so that memory stays flat."""
    for batch in batches([len(row) for row in rows], BATCH_TOKENS):
        ids = pad([rows[index] for index in batch], padding)
        states = model(input_ids=ids, attention_mask=ids != padding).last_hidden_state.float().cpu()
        for index, state in zip(batch, states, strict=True):
            yield index, state[: len(rows[index])]


def distance(first: torch.Tensor, second: torch.Tensor) -> float:
    return max(0.0, 1 - float(torch.cosine_similarity(first.double(), second.double(), dim=0)))
