"""The verifier as a whole, and its two files in a model folder."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from edits.edit import Edit
from edits.errors import InputError
from edits.grammar import Traits
from edits.grammars import get_grammar
from edits.languages import Language
from smt.translator import Translator
from smt.verifier import SETTINGS_FILE, WEIGHTS_FILE
from smt.verifier.candidates import Candidate, gather
from smt.verifier.features import add_cheap_features, add_dear_features
from smt.verifier.fluency import fluency
from smt.verifier.network import Network
from smt.verifier.tagger import Tagger
from smt.verifier.verdicts import patterns

GATE = -2.5  # log odds; about 8%
TOKENS_PER_SURVIVOR = 3


@dataclass
class Verifier:
    tagger: Tagger
    gate: Network
    judge: Network
    vetoes: set[str] = field(default_factory=set)
    conventions: dict[str, float] = field(default_factory=dict)

    @property
    def language(self) -> Language:
        return self.tagger.language

    def verify(
        self, sentences: Sequence[str], contexts: Sequence[Traits], translator: Translator
    ) -> list[list[Candidate]]:
        """Each sentence's plausible candidates, with the log odds that they are right."""
        groups = self.shortlist(self.candidates(sentences, contexts, translator))
        _weigh(groups, self.judge)
        return groups

    def candidates(
        self, sentences: Sequence[str], contexts: Sequence[Traits], translator: Translator
    ) -> list[list[Candidate]]:
        groups = gather(self.tagger.read(sentences), translator, self.language)
        for group, context in zip(groups, contexts, strict=True):
            add_cheap_features(group, context, get_grammar(self.language))
        return groups

    def shortlist(self, groups: list[list[Candidate]]) -> list[list[Candidate]]:
        """Only the few candidates that pass the gate are worth a pass of the language model."""
        _weigh(groups, self.gate)
        groups = [_survivors(group) for group in groups]
        views = iter(fluency([(each.sentence, each.edit) for group in groups for each in group], self.language))
        for group in groups:
            add_dear_features(group, list(islice(views, len(group))))
        return groups

    def is_vetoed(self, sentence: str, edit: Edit) -> bool:
        return any(pattern.key in self.vetoes for pattern in patterns(sentence, edit, self.language))

    def custom(self, sentence: str, edit: Edit) -> float:
        """The confidence that the school's conventions give an edit, or 0."""
        earned = max(self.conventions.get(pattern.key, 0.0) for pattern in patterns(sentence, edit, self.language))
        return 0.0 if self.is_vetoed(sentence, edit) else earned

    def _networks(self) -> nn.Module:
        return nn.ModuleDict({"tagger": self.tagger, "gate": self.gate, "judge": self.judge})

    def save(self, folder: Path) -> None:
        settings = {
            "labels": self.tagger.labels,
            "gate": self.gate.names,
            "judge": self.judge.names,
            "vetoes": sorted(self.vetoes),
            "conventions": self.conventions,
        }
        (folder / SETTINGS_FILE).write_text(json.dumps(settings, ensure_ascii=False), encoding="utf-8")
        weights = {name: tensor.half().cpu() for name, tensor in self._networks().state_dict().items()}
        (folder / WEIGHTS_FILE).write_bytes(save(weights))  # save_file would let only this user read it

    @classmethod
    def load(cls, folder: Path, language: Language) -> "Verifier":
        try:
            settings = json.loads((folder / SETTINGS_FILE).read_text(encoding="utf-8"))
            networks = Network(settings["gate"]), Network(settings["judge"])
            settled = set(settings["vetoes"]), dict(settings.get("conventions", {}))
            verifier = cls(Tagger(language, settings["labels"]), *networks, *settled)
            verifier._networks().load_state_dict(load_file(folder / WEIGHTS_FILE))
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            raise InputError(f"The model in {folder} is damaged: its verifier cannot be read.") from error
        return verifier


def _weigh(groups: list[list[Candidate]], network: Network) -> None:
    candidates = [candidate for group in groups for candidate in group]
    for candidate, odds in zip(candidates, network.log_odds([each.features for each in candidates]), strict=True):
        candidate.log_odds = odds


def _survivors(group: list[Candidate]) -> list[Candidate]:
    passed = sorted((each for each in group if each.log_odds > GATE), key=lambda each: -each.log_odds)
    return passed and passed[: 2 + len(passed[0].reading.tokens.ids) // TOKENS_PER_SURVIVOR]
