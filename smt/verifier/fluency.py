"""A pretrained language model's view of a sentence before and after an edit."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from rapidfuzz.distance import Postfix, Prefix
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM

from edits.edit import Edit
from edits.languages import Language
from edits.neural import batches, device, fast_dtype, load_model, load_tokenizer, pad

FOLLOWING = 6  # tokens after an edit that a causal model scores; further on, the edit changes little
AROUND = 16  # tokens on each side of an edit that a masked model sees
FILL_INS = 5
LEAST_FILL_PROBABILITY = 0.02

Ids = tuple[int, ...]


class Fluency(NamedTuple):
    """Log probabilities of the tokens that differ, and of the unchanged tokens next to them."""

    written: float
    corrected: float
    near_written: float
    near_corrected: float


class Difference(NamedTuple):
    before: Ids
    written: Ids
    corrected: Ids
    after: Ids


def fluency(edits: Sequence[tuple[str, Edit]], language: Language) -> list[Fluency]:
    if not edits:
        return []
    if language.causal_model:
        return _causal(edits, language.causal_model)
    return _masked(edits, language.encoder)


def fill_ins(gaps: Sequence[tuple[str, int, int]], language: Language) -> list[dict[str, float]]:
    """What a masked model would put in place of each `sentence[start:end]`, with probabilities."""
    if not gaps:
        return []
    tokenizer = load_tokenizer(language.encoder)
    mask = tokenizer.mask_token
    texts = [
        sentence[:start].replace(mask, "") + mask + sentence[end:].replace(mask, "") for sentence, start, end in gaps
    ]
    rows = [tuple(ids) for ids in tokenizer(texts)["input_ids"]]
    found = {}
    for row, log_probs in _masked_predictions(rows, language.encoder):
        best = log_probs[0].exp().topk(FILL_INS)
        words = (tokenizer.decode([id_], skip_special_tokens=True).strip() for id_ in best.indices.tolist())
        likely = zip(words, best.values.tolist(), strict=True)
        found[row] = {word: p for word, p in likely if word.isalpha() and p > LEAST_FILL_PROBABILITY}
    return [found[row] for row in rows]


def _differences(edits: Sequence[tuple[str, Edit]], tokenizer: Any) -> list[Difference]:
    texts = [text for sentence, edit in edits for text in (sentence, edit.apply(sentence))]
    rows = tokenizer(texts, add_special_tokens=False, split_special_tokens=True)["input_ids"]
    differences = []
    for old, new in zip(rows[::2], rows[1::2], strict=True):
        head = Prefix.similarity(old, new)
        tail = Postfix.similarity(old[head:], new[head:])
        parts = old[:head], old[head : len(old) - tail], new[head : len(new) - tail], old[len(old) - tail :]
        differences.append(Difference(*map(tuple, parts)))
    return differences


@torch.inference_mode()
def _causal(edits: Sequence[tuple[str, Edit]], name: str) -> list[Fluency]:
    """All versions of a sentence go through the model as one tree, so that what they share is computed once."""
    tokenizer, model = load_tokenizer(name), load_model(name, AutoModelForCausalLM, fast_dtype())
    start = tuple(tokenizer.encode("\n", add_special_tokens=False))
    trees: dict[str, _Tree] = {}
    paths = []
    for (sentence, _), (before, written, corrected, after) in zip(edits, _differences(edits, tokenizer), strict=True):
        tree = trees.setdefault(sentence, _Tree())
        following = (after + start)[:FOLLOWING]
        versions = [tree.add(start + before + middle + following) for middle in (written, corrected)]
        paths.append((tree, [path[len(start + before) :] for path in versions], len(following)))
    forest = list(trees.values())
    for batch in batches([len(tree.ids) for tree in forest], 512):
        _score_trees([forest[i] for i in batch], model)
    return [
        Fluency(*(tree.total(path[:-near]) for path in versions), *(tree.total(path[-near:]) for path in versions))
        for tree, versions, near in paths
    ]


class _Tree:
    """Token sequences with their common beginnings merged."""

    def __init__(self) -> None:
        self.ids: list[int] = []
        self.ancestors: list[list[int]] = []  # of each node, itself last
        self.log_probs: list[float] = []
        self._nodes: dict[tuple[int, int], int] = {}

    def add(self, ids: Ids) -> list[int]:
        path: list[int] = []
        for id_ in ids:
            node = self._nodes.setdefault((path[-1] if path else -1, id_), len(self.ids))
            path = [*path, node]
            if node == len(self.ids):
                self.ids.append(id_)
                self.ancestors.append(path)
        return path

    def total(self, nodes: list[int]) -> float:
        return sum(self.log_probs[node] for node in nodes)


def _score_trees(trees: list[_Tree], model: Any) -> None:
    ids = pad([tree.ids for tree in trees], 0)
    mask = torch.full((len(trees), 1, ids.shape[1], ids.shape[1]), -1e4, dtype=model.dtype)
    for row, tree in enumerate(trees):
        nodes = [node for node, path in enumerate(tree.ancestors) for _ in path]
        mask[row, 0, nodes, [ancestor for path in tree.ancestors for ancestor in path]] = 0
    positions = pad([[len(path) - 1 for path in tree.ancestors] for tree in trees], 0)
    states = model.base_model(ids, attention_mask=mask.to(device()), position_ids=positions, use_cache=False)[0]
    for row, tree in enumerate(trees):
        log_probs = model.lm_head(states[row, : len(tree.ids)]).log_softmax(-1, dtype=torch.float32)
        parents = [path[-2] if len(path) > 1 else 0 for path in tree.ancestors]
        tree.log_probs = log_probs[parents, tree.ids].tolist()


def _masked(edits: Sequence[tuple[str, Edit]], name: str) -> list[Fluency]:
    """Each version is asked two questions: with the differing tokens hidden, and with their neighbours hidden."""
    tokenizer = load_tokenizer(name)
    mask = (tokenizer.mask_token_id,)

    def row(before: Ids, middle: Ids, after: Ids) -> Ids:
        return (tokenizer.cls_token_id, *before[-AROUND:], *middle, *after[:AROUND], tokenizer.sep_token_id)

    questions = []
    for before, written, corrected, after in _differences(edits, tokenizer):
        left, right = before[-1:], after[:1]
        questions += [(row(before, mask * len(middle), after), middle) for middle in (written, corrected)]
        hidden_before, hidden_after = before[:-1] + mask * len(left), mask * len(right) + after[1:]
        questions += [(row(hidden_before, middle, hidden_after), left + right) for middle in (written, corrected)]
    answers: dict[Ids, dict[Ids, float]] = {}
    for asked, hidden in questions:
        if hidden:
            answers.setdefault(asked, {})[hidden] = 0.0
    for asked, log_probs in _masked_predictions(list(answers), name):
        answers[asked] = {hidden: float(log_probs[range(len(hidden)), hidden].sum()) for hidden in answers[asked]}
    scores = [answers[asked][hidden] if hidden else 0.0 for asked, hidden in questions]
    return [Fluency(*scores[i : i + 4]) for i in range(0, len(scores), 4)]


@torch.inference_mode()
def _masked_predictions(rows: Sequence[Ids], name: str) -> Iterator[tuple[Ids, torch.Tensor]]:
    """Each row with the log probabilities of every token at each of its masks."""
    tokenizer, model = load_tokenizer(name), load_model(name, AutoModelForMaskedLM, fast_dtype())
    for batch in batches([len(row) for row in rows]):
        ids = pad([rows[i] for i in batch], tokenizer.pad_token_id)
        states = model.base_model(ids, attention_mask=ids != tokenizer.pad_token_id)[0]
        masks = ids == tokenizer.mask_token_id
        log_probs = model.lm_head(states[masks]).log_softmax(-1, dtype=torch.float32)
        yield from zip((rows[i] for i in batch), log_probs.split(masks.sum(1).tolist()), strict=True)
