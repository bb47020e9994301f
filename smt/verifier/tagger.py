"""The tagger: one pass of a fine-tuned encoder says of each token whether an edit starts there, and what it does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from transformers import AutoModelForMaskedLM

from edits.edit import Edit
from edits.languages import Language
from edits.neural import batches, device, fast_dtype, load_model, load_tokenizer, pad
from smt.verifier.adapters import Adapters
from smt.verifier.descriptions import Description, edits_described

KEEP, RARE = 0, 1  # the first two labels of every head
RESERVED = ["<keep>", "<rare>"]
MAX_TOKENS = 512
HIDDEN = 256
LEAST_PROPOSED = np.log(0.01)


class Tokens(NamedTuple):
    ids: list[int]
    spans: list[tuple[int, int]]
    anchors: list[int]  # for each position in the sentence, the token that speaks for an edit starting there


def tokenise(sentences: Sequence[str], language: Language) -> list[Tokens]:
    tokenizer = load_tokenizer(language.encoder)
    encoded = tokenizer(list(sentences), return_offsets_mapping=True, truncation=True, max_length=MAX_TOKENS)
    result = []
    for sentence, ids, spans in zip(sentences, encoded["input_ids"], encoded["offset_mapping"], strict=True):
        anchors = [len(ids) - 1] * (len(sentence) + 1)
        covered = 0
        for index, (start, end) in enumerate(spans[1:-1], start=1):
            start = min(start, covered)  # a space belongs to the token after it
            anchors[start:end] = [index] * (end - start)
            covered = end
        result.append(Tokens(ids, [*spans[:-1], (len(sentence), len(sentence))], anchors))
    return result


class Tagger(nn.Module):
    def __init__(self, language: Language, labels: list[list[str]]) -> None:
        """`labels` lists the values of each field of `Description`, after the reserved two."""
        super().__init__()
        self.language = language
        self.labels = labels
        self.label_ids = [{label: index for index, label in enumerate(head)} for head in labels]
        encoder = self._encoder()
        self.adapters = Adapters(encoder)
        self.hidden = nn.Sequential(nn.Linear(3 * encoder.config.hidden_size, HIDDEN), nn.GELU(), nn.LayerNorm(HIDDEN))
        self.heads = nn.ModuleList(nn.Linear(HIDDEN, len(head)) for head in labels)
        self.to(device())

    def _encoder(self) -> Any:
        return load_model(self.language.encoder, AutoModelForMaskedLM, fast_dtype()).base_model

    def forward(self, rows: Sequence[Sequence[int]]) -> list[torch.Tensor]:
        """Each head's logits for every token."""
        mask = pad([[1] * len(row) for row in rows], 0)
        ids = pad(rows, load_tokenizer(self.language.encoder).pad_token_id)
        with self.adapters.applied():
            states = self._encoder()(input_ids=ids, attention_mask=mask).last_hidden_state
        states = states.float() * mask.unsqueeze(-1)
        states = nn.functional.pad(states, (0, 0, 1, 1))
        with torch.autocast(device().type, torch.bfloat16, enabled=fast_dtype() == torch.bfloat16):
            hidden = self.hidden(torch.cat([states[:, :-2], states[:, 1:-1], states[:, 2:]], dim=-1))
        return [head(hidden.float()) for head in self.heads]

    def ids_of(self, description: Description) -> list[int]:
        return [ids.get(value, RARE) for ids, value in zip(self.label_ids, description, strict=True)]

    @torch.inference_mode()
    def read(self, sentences: Sequence[str]) -> list["Reading"]:
        tokens = tokenise(sentences, self.language)
        readings = {}
        for batch in batches([len(each.ids) for each in tokens]):
            heads = [logits.log_softmax(-1).cpu().numpy() for logits in self([tokens[i].ids for i in batch])]
            for row, i in enumerate(batch):
                readings[i] = Reading(
                    self, sentences[i], tokens[i], [head[row, : len(tokens[i].ids)] for head in heads]
                )
        return [readings[i] for i in range(len(sentences))]


@dataclass
class Reading:
    """The tagger's view of one sentence: log probabilities by head, token and label."""

    tagger: Tagger
    sentence: str
    tokens: Tokens
    heads: list[NDArray[np.float32]]

    @cached_property
    def suspicion(self) -> NDArray[np.float32]:
        """For each token, the probability that an edit starts there or runs through it."""
        return 1 - np.exp(self.heads[0][:, KEEP])

    def support(self, start: int, description: Description) -> list[float]:
        """Each head's log probability of an edit."""
        token = self.tokens.anchors[start]
        return [float(head[token, id_]) for head, id_ in zip(self.heads, self.tagger.ids_of(description), strict=True)]

    def likeliest(self, head: int, token: int) -> str | None:
        """The label that a head would choose if there is an edit, or None for one too rare to have a label."""
        id_ = RARE + int(self.heads[head][token, RARE:].argmax())
        return None if id_ == RARE else self.tagger.labels[head][id_]

    def proposals(self, token: int) -> Iterator[Edit]:
        """The likely removals that fit this token, each with the likely additions."""
        removals, additions = (
            [labels[id_] for id_ in np.argsort(-head[token])[:6] if id_ > RARE and head[token, id_] > LEAST_PROPOSED]
            for labels, head in zip(self.tagger.labels[1:], self.heads[1:], strict=True)
        )
        start, end = self.tokens.spans[token]
        spaced = self.tagger.language.spaced
        if spaced:  # the word itself may be too rare to be a label
            removals += self.tagger.language.tokens(self.sentence[start:])[:1]
        for position in range(max(start - spaced, 0), max(start + 1, start if spaced else end)):
            for removed, added in product(removals, additions):
                yield from edits_described(self.sentence, position, removed, added, self.tagger.language)
