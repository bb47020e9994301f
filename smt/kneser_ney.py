"""Interpolated modified Kneser-Ney smoothing (Chen and Goodman 1998), written as ARPA."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from smt.ngrams import BEGIN_ID, END_ID, Array, Corpus, cutoff, shareable

FALLBACK_DISCOUNTS = np.array([0, 0.5, 1, 1.5])  # for a corpus too small to estimate them from
NEVER = -99.0  # ARPA's logarithm of zero


@dataclass
class Ngrams:
    """The n-grams of one order. `prefix` and `suffix` index those of the order below."""

    prefix: Array
    suffix: Array
    last: Array
    counts: Array
    opens_sentence: Array
    kept: Array


def arpa_text(corpus: Corpus, order: int, most_ngrams: int | None = None) -> Iterator[str]:
    """The model in pieces. Over `most_ngrams`, those that tell least are left out and their share backs off."""
    orders = _count(corpus, order)
    shares = list(_discounted_shares(orders))
    if most_ngrams is not None:
        _prune(orders, shares, most_ngrams)
    probabilities, backoffs = _interpolate(orders, shares)

    yield "\\data\\\n" + "".join(f"ngram {n}={ngrams.kept.sum()}\n" for n, ngrams in enumerate(orders, start=1))
    words = np.array(corpus.vocabulary(), dtype=object)
    texts = words
    for n, ngrams in enumerate(orders, start=1):
        kept = np.flatnonzero(ngrams.kept)
        logs = np.log10(probabilities[n - 1])
        if n == 1:
            logs[BEGIN_ID] = NEVER
        else:
            shorter, texts = texts, np.empty(len(ngrams.kept), dtype=object)
            texts[kept] = shorter[ngrams.prefix[kept]] + (" " + words)[ngrams.last[kept]]
        yield f"\n\\{n}-grams:\n"
        for part in np.array_split(kept, len(kept) // 100_000 + 1):
            tails = np.log10(backoffs[n][part]).round(3) if n < order else np.zeros(len(part))
            yield "".join(
                f"{log:.3f}\t{text}\t{tail:.3f}\n" if tail else f"{log:.3f}\t{text}\n"
                for log, text, tail in zip(logs[part].tolist(), texts[part], tails.tolist(), strict=True)
            )
    yield "\n\\end\\\n"


def _count(corpus: Corpus, order: int) -> list[Ngrams]:
    tokens, writers = corpus.tokens(), corpus.writers()
    orders = []
    shorter = None
    for level in corpus.levels(order):
        at, size = level.examples, len(level.examples)
        counts, kept = level.totals().astype(np.int32), shareable(level.ids, writers, size)
        if shorter is None:
            kept[: END_ID + 1] = True
            root = np.zeros(size, dtype=np.int32)
            orders.append(Ngrams(root, root, np.arange(size), counts, np.zeros(size, dtype=bool), kept))
        else:
            last = tokens[at + (level.length - 1)]
            orders.append(Ngrams(shorter[at], shorter[at + 1], last, counts, tokens[at] == BEGIN_ID, kept))
        shorter = level.ids
    return orders


def _discounted_shares(orders: list[Ngrams]) -> Iterator[Array]:
    """Each n-gram's own part of its context's probability, before interpolation."""
    for n, ngrams in enumerate(orders, start=1):
        counts = ngrams.counts
        if n < len(orders):  # lower orders count the different words that come before
            counts = np.where(ngrams.opens_sentence, counts, np.bincount(orders[n].suffix, minlength=len(counts)))
        totals = np.bincount(ngrams.prefix, counts)
        yield ((counts - _discounts(counts)[np.minimum(counts, 3)]) / totals[ngrams.prefix]).astype(np.float32)


def _discounts(counts: Array) -> Array:
    seen = np.bincount(counts[counts <= 4], minlength=5)
    if not seen[1:].all():
        return FALLBACK_DISCOUNTS
    times = np.arange(1, 4)
    discounts = times - (times + 1) * seen[1] / (seen[1] + 2 * seen[2]) * seen[2:] / seen[1:4]
    return np.array([0, *discounts]) if (discounts > 0).all() else FALLBACK_DISCOUNTS


def _interpolate(orders: list[Ngrams], shares: list[Array]) -> tuple[list[Array], list[Array]]:
    """The probabilities of each order, and the back-off weights of its contexts."""
    probabilities, backoffs = [], []
    lower = np.array([1 / (orders[0].kept.sum() - 1)])  # uniform over all that can be predicted, which <s> cannot
    for ngrams, share in zip(orders, shares, strict=True):
        backoff = 1 - np.bincount(ngrams.prefix, share * ngrams.kept, minlength=len(lower))
        lower = (share + backoff[ngrams.prefix] * lower[ngrams.suffix]).astype(np.float32)
        probabilities.append(lower)
        backoffs.append(backoff.astype(np.float32))
    return probabilities, backoffs


def _prune(orders: list[Ngrams], shares: list[Array], most: int) -> None:
    """Keeps the n-grams that add most likelihood over backing off (Seymore and Rosenfeld 1996), and all words."""
    probabilities, backoffs = _interpolate(orders, shares)
    worth = []
    for ngrams, (lower, own), backoff in zip(orders[1:], pairwise(probabilities), backoffs[1:], strict=True):
        # What was seen once will seldom be seen again, however well it fits the training text.
        expected = (ngrams.counts - np.float32(0.85)).astype(np.float32) * ngrams.kept
        worth.append(expected * np.log(own / (backoff[ngrams.prefix] * lower[ngrams.suffix])))
    for n in range(len(worth) - 1, 0, -1):  # an n-gram needs both of its shorter parts
        np.maximum.at(worth[n - 1], orders[n + 1].prefix, worth[n])
        np.maximum.at(worth[n - 1], orders[n + 1].suffix, worth[n])
    least = cutoff(np.concatenate(worth), most)
    for ngrams, values in zip(orders[1:], worth, strict=True):
        ngrams.kept &= values > least
