"""A trained model at work on a sentence."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import islice, pairwise
from operator import mul
from pathlib import Path
from typing import NamedTuple, Self

from edits.align import align
from edits.edit import Edit
from edits.languages import get_language
from smt.decoder import Edge, decode
from smt.folder import Manifest, check_folder, damaged
from smt.language_model import LanguageModel
from smt.options import NARROW, WIDE, Option, OptionFinder
from smt.phrase_table import FEATURES, read_rows
from smt.units import END, Units

# How much a change may lose on its own and still be searched, in case a neighbouring change makes up for it.
BEST_MARGIN, NBEST_MARGIN = 0.5, 4.0
PATHS_PER_TEXT = 4  # different sets of changes can give one text, so an n-best list looks at more paths than n
LONGEST_WORD = 8  # characters, for char-word
PROPOSAL_FEATURES = ("gain", "lm_gain", *FEATURES, "respelling", "parts", "in_best")


class Translation(NamedTuple):
    text: str
    score: float


class Proposal(NamedTuple):
    edit: Edit
    features: dict[str, float]  # PROPOSAL_FEATURES


class Derivation(NamedTuple):
    score: float
    words: list[str]
    options: list[Option]


class Translator:
    def __init__(self, manifest: Manifest, tables: Sequence[dict[str, str]], models: Sequence[LanguageModel]) -> None:
        self.manifest = manifest
        self.language = get_language(manifest.language)
        self.units = Units(self.language, manifest.unit)
        self.models = models
        self.finder = OptionFinder(self.units, tables, models)
        self.feature_names = [*self.finder.feature_names, *manifest.language_models]
        self.set_weights(manifest.weights)

    @classmethod
    def load(cls, folder: Path, language: str | None = None) -> Self:
        """With `language`, a model for any other is refused."""
        manifest = check_folder(folder, language)
        models = [LanguageModel(folder / name) for name in manifest.language_models]
        try:
            return cls(manifest, [read_rows(folder / name) for name in manifest.tables], models)
        except (OSError, EOFError, ValueError, zlib.error) as error:
            raise damaged(folder, "its phrase table cannot be read") from error
        except KeyError as error:
            raise damaged(folder, f"it has no weight for {error}") from error

    def set_weights(self, weights: Mapping[str, float]) -> None:
        self.weights = {name: weights[name] for name in self.feature_names}
        self._option_weights = [weights[name] for name in self.finder.feature_names]
        self._lm_weights = [weights[name] for name in self.manifest.language_models]
        trusted = [max(weight, 1e-6) for weight in self._lm_weights]
        self.lm_shares = [weight / sum(trusted) for weight in trusted]

    def translate(self, sentence: str) -> str:
        source = self.units.source(sentence)
        options = self._promising(self.finder.find(source, self.lm_shares, NARROW), BEST_MARGIN)
        if len(options) > 1 or self.units.mixed:
            options = next(self._search(source, options)).options
        else:  # one option's gain is exact, so there is nothing to search
            options = [option for option in options if self._gain(option) > 0]
        return self._text(sentence, options)

    def nbest(self, sentence: str, n: int) -> list[Translation]:
        """Up to n different texts, best first."""
        source = self.units.source(sentence)
        scores: dict[str, float] = {}
        for found in self.derivations(source, self.finder.find(source, self.lm_shares, NARROW), n):
            scores.setdefault(self._text(sentence, found.options), found.score)
        return [Translation(*item) for item in scores.items()]

    def derivations(self, source: Sequence[str], options: Sequence[Option], n: int) -> Iterator[Derivation]:
        """The best way to each of up to n different outputs."""
        seen = set()
        for found in islice(self._search(source, self._promising(options, NBEST_MARGIN)), n * PATHS_PER_TEXT):
            if (words := tuple(found.words)) not in seen:
                seen.add(words)
                yield found
                if len(seen) == n:
                    return

    def proposals(self, sentence: str, limit: int = 40) -> list[Proposal]:
        """The single edits that the `limit` most promising options make, best first. They may overlap."""
        source, spans = self.units.source(sentence), self.units.spans(sentence)
        in_best = set(align(sentence, self.translate(sentence), self.language))
        found: dict[Edit, dict[str, float]] = {}
        for option in nlargest(limit, self.finder.find(source, self.lm_shares, WIDE), self._gain):
            corrected = self.units.edit(sentence, spans, option.rewrite).apply(sentence)
            edits = align(sentence, corrected, self.language)
            named = dict(zip(self.finder.feature_names, option.features, strict=True))
            tables = range(len(self.manifest.tables))
            features = {name: float(sum(named[f"table{layer}.{name}"] for layer in tables)) for name in FEATURES}
            features |= {"gain": self._gain(option), "respelling": float(named["respelling"]), "parts": len(edits)}
            for edit in edits:
                found.setdefault(edit, features)
        return [
            Proposal(edit, features | {"lm_gain": gain, "in_best": float(edit in in_best)})
            for (edit, features), gain in zip(found.items(), self.lm_gains(sentence, list(found)), strict=True)
        ]

    def lm_gains(self, sentence: str, edits: Sequence[Edit]) -> list[float]:
        """How much likelier each edit alone makes the sentence, as a base-10 logarithm."""

        def score(text: str) -> float:
            return _dot(self.lm_shares, self.lm_scores(self.units.target(text)))

        unchanged = score(sentence)
        return [score(edit.apply(sentence)) - unchanged for edit in edits]

    def lm_scores(self, words: Sequence[str]) -> list[float]:
        text = " ".join(words)
        return [model.score(text) for model in self.models]

    def _gain(self, option: Option) -> float:
        """Over leaving the sentence alone, if this were its only change."""
        return self._score(option) + _dot(self._lm_weights, option.lm_gains)

    def _score(self, option: Option) -> float:
        return _dot(self._option_weights, option.features)

    def _promising(self, options: Sequence[Option], margin: float) -> Sequence[Option]:
        return options if self.units.mixed else [option for option in options if self._gain(option) > -margin]

    def _text(self, sentence: str, options: Sequence[Option]) -> str:
        return self.units.rewrite(sentence, [option.rewrite for option in options]) if options else sentence

    def _search(self, source: Sequence[str], options: Sequence[Option]) -> Iterator[Derivation]:
        """Position i is two nodes, 2i and 2i + 1, with room for one insertion between them."""
        edges = []
        for option in options:
            start, end, replacement = option.rewrite
            nodes = (2 * start, 2 * start + 1) if start == end else (2 * start + 1, 2 * end)
            edges.append(Edge(*nodes, replacement.split(), self._score(option), option))
        last = 2 * len(source) + 1
        edges = [*self._unchanged(source, edges), *edges, Edge(last, last + 1, [END])]
        for score, path in decode(edges, list(zip(self.models, self._lm_weights, strict=True))):
            words = [word for edge in path[:-1] for word in edge.words]
            yield Derivation(score, words, [edge.label for edge in path if edge.label])

    def _unchanged(self, source: Sequence[str], changes: Sequence[Edge]) -> Iterator[Edge]:
        if not self.units.mixed:  # from one place where something may change straight to the next
            nodes = {0, 2 * len(source) + 1, *(edge.start for edge in changes), *(edge.end for edge in changes)}
            yield from (Edge(start, end, source[start // 2 : end // 2]) for start, end in pairwise(sorted(nodes)))
            return
        for start in range(len(source) + 1):  # the search also chooses how to group characters into words
            yield Edge(2 * start, 2 * start + 1, [])
            for end in range(start + 1, min(start + LONGEST_WORD, len(source)) + 1):
                word = "".join(source[start:end])
                if end == start + 1 or any(word in model.vocabulary for model in self.models):
                    yield Edge(2 * start + 1, 2 * end, [word])


def _dot(weights: Sequence[float], values: Sequence[float]) -> float:
    return float(sum(map(mul, weights, values)))
