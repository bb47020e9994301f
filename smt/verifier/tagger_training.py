"""Fine-tuning the tagger."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random

import torch
from torch import nn

from edits.align import align
from edits.files import Pair
from edits.languages import Language
from edits.neural import batches, pad
from smt.verifier.descriptions import Description, describe
from smt.verifier.tagger import KEEP, RARE, RESERVED, Tagger, tokenise

LABEL_LIMITS = (80, 800, 1400)
LEAST_LABEL_COUNT = 4
BATCH_TOKENS = 512
SHUFFLED_TOGETHER = 1500  # pairs; batches are made by length within such a stretch, which keeps the stretches in order
IGNORED = -100


def new_tagger(pairs: Iterable[Pair], language: Language) -> Tagger:
    """An untrained tagger whose labels are the commonest edits of `pairs`."""
    counts: list[Counter[str]] = [Counter() for _ in Description._fields]
    counted: set[tuple[int, str, str]] = set()
    for pair in pairs:
        for edit in align(pair.source, pair.target, language):
            for head, value in enumerate(describe(pair.source, edit, language)):
                # A writer counts once for a label, so that no label is one person's private words.
                counts[head][value] += pair.writer is None or (head, value, pair.writer) not in counted
                if pair.writer is not None:
                    counted.add((head, value, pair.writer))
    labels = [
        [*RESERVED, *(value for value, times in count.most_common(limit) if times >= LEAST_LABEL_COUNT)]
        for count, limit in zip(counts, LABEL_LIMITS, strict=True)
    ]
    tagger = Tagger(language, labels)
    for layer in tagger.heads:
        layer.get_parameter("bias").data[KEEP] = 7.0  # most tokens are right: start from there
    return tagger


def fine_tune(
    tagger: Tagger, pairs: Sequence[Pair], learning_rate: float, seed: int, progress: Callable[[int, int], None]
) -> None:
    """One pass over `pairs`, roughly in their order, so that the caller can put the best ones last."""
    random = Random(seed)
    optimiser = torch.optim.AdamW(tagger.parameters(), betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    done = 0
    for first in range(0, len(pairs), SHUFFLED_TOGETHER):
        examples = _examples(tagger, pairs[first : first + SHUFFLED_TOGETHER])
        groups = list(batches([len(ids) for ids, _ in examples], BATCH_TOKENS))
        random.shuffle(groups)
        for group in groups:
            done += len(group)
            share = done / len(pairs)
            optimiser.param_groups[0]["lr"] = learning_rate * min(share / 0.03, 1, (1.02 - share) / 0.7)
            loss = _loss(tagger, [examples[i] for i in group])
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(tagger.parameters(), 1.0)
            optimiser.step()
            progress(done, len(pairs))


Example = tuple[list[int], list[list[int]]]  # token ids, and each head's label for each token


def _examples(tagger: Tagger, pairs: Sequence[Pair]) -> list[Example]:
    language = tagger.language
    examples = []
    for pair, tokens in zip(pairs, tokenise([pair.source for pair in pairs], language), strict=True):
        labels = [[KEEP] * len(Description._fields) for _ in tokens.ids]
        for edit in reversed(align(pair.source, pair.target, language)):
            first = tokens.anchors[edit.start]
            last = tokens.anchors[edit.start + max(len(edit.original(pair.source).rstrip()) - 1, 0)]
            labels[first + 1 : last + 1] = [[RARE, IGNORED, IGNORED]] * (last - first)
            labels[first] = tagger.ids_of(describe(pair.source, edit, language))
        examples.append((tokens.ids, [list(head) for head in zip(*labels, strict=True)]))
    return examples


def _loss(tagger: Tagger, examples: list[Example]) -> torch.Tensor:
    losses = [
        nn.functional.cross_entropy(
            logits.flatten(0, 1), pad([labels[head] for _, labels in examples], IGNORED).flatten()
        )
        for head, logits in enumerate(tagger([ids for ids, _ in examples]))
    ]
    return torch.stack(losses).sum()
