"""The model that turns signals into a score: one weight a signal, kept as JSON. Needs no torch.

The weighted sum of a change's signals is the log odds that it at least blurs the meaning. Less `gap`, it is the log
odds that it changes the meaning. The score is the mean of those two probabilities: the expected grade, halved.
"""

import hashlib
import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from edits.errors import InputError
from edits.languages import Language
from importance.bands import Band

SIGNALS_VERSION = 1  # raise it when a signal changes its meaning: edits are then rescored, and old refits ignored
SHIPPED = Path(__file__).parent / "weights"

Signals = Mapping[str, float]


@dataclass(frozen=True)
class Model:
    about: str
    gap: float
    weights: dict[str, float]

    @property
    def version(self) -> str:
        digest = hashlib.sha256(json.dumps([self.gap, self.weights], sort_keys=True).encode()).hexdigest()
        return f"default-{SIGNALS_VERSION}-{digest[:10]}"

    def odds(self, signals: Signals) -> float:
        return math.exp(sum(self.weights.get(name, 0.0) * value for name, value in signals.items()))

    def probabilities(self, changes: Iterable[Signals]) -> tuple[float, float]:
        """That the changes together at least blur the meaning, and that they change it. Their odds add up."""
        odds = sum(map(self.odds, changes))
        return odds / (odds + 1), odds / (odds + math.exp(self.gap))

    def score(self, changes: Iterable[Signals]) -> float:
        return sum(self.probabilities(changes)) / 2

    def save(self, path: Path) -> None:
        """All at once, since a worker may be reading."""
        draft = path.with_suffix(".part")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps(asdict(self), indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
            draft.replace(path)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def band(score: float) -> Band:
    return Band((score >= 1 / 3) + (score >= 2 / 3))


def weights_path(folder: Path, language: Language) -> Path:
    return folder / f"{language.code}.v{SIGNALS_VERSION}.json"


def read_model(path: Path) -> Model:
    try:
        stored = json.loads(path.read_text(encoding="utf-8"))
        weights = {name: float(weight) for name, weight in stored["weights"].items()}
        return Model(stored["about"], float(stored["gap"]), weights)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"The importance weights in {path} are damaged: delete the file, or refit.") from error


def unfitted_model() -> Model:
    return read_model(SHIPPED / "unfitted.json")


def current_model(language: Language, refits: Path | None = None) -> Model:
    """The school's refit if there is one, else the shipped fit, else the unfitted default."""
    paths = [weights_path(folder, language) for folder in (refits, SHIPPED) if folder]
    return next((read_model(path) for path in paths if path.exists()), None) or unfitted_model()


def current_version(language: Language, refits: Path | None = None) -> str:
    return current_model(language, refits).version
