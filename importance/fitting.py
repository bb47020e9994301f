"""Fitting the weights to graded edits, by ordinal logistic regression."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from edits.align import align
from edits.languages import Language
from importance.graded import Graded, shipped_graded
from importance.model import Model, Signals, current_model, unfitted_model
from importance.signals import measure

PEOPLE_WEIGHT = 3.0  # a grade given by a person counts as much as this many model-labelled ones
# Outside graders differ in strictness and agree less, so their grades follow the log odds only half as steeply.
OUTSIDE_SLOPE = 0.5


class Example(NamedTuple):
    """`targets` say whether the changes at least blur the meaning, and whether they change it.

    An example with a `grader` is on that grader's own scale: it teaches the order of edits, and not their bands.
    """

    changes: Sequence[Signals]
    targets: tuple[float, float]
    weight: float = 1.0
    grader: str | None = None


def examples(graded: Sequence[Graded], language: Language) -> list[Example]:
    found = measure([(edit.before, align(edit.before, edit.after, language)) for edit in graded], language)
    return [
        Example([change.signals for change in changes], (float(edit.grade > 0), float(edit.grade > 1)))
        for edit, changes in zip(graded, found, strict=True)
    ]


def outside_examples(graded: Sequence[Graded], language: Language) -> list[Example]:
    return [
        example._replace(weight=PEOPLE_WEIGHT, grader=edit.group)
        for edit, example in zip(graded, examples(graded, language), strict=True)
    ]


def fit_from_scratch(outside: Sequence[Graded], language: Language) -> Model:
    """How the shipped weights are made: the shipped edits set the bands, and outside grades help with the order."""
    own = shipped_graded(language)
    about = f"Fitted on {len(own)} model-labelled edits and {len(outside)} edits graded by others."
    return fit(examples(own, language) + outside_examples(outside, language), unfitted_model(), about)


def refit(graded: Sequence[Graded], language: Language) -> Model:
    """The shipped model, moved towards a school's own grades.

    Teachers overrule only what the model got wrong. The shipped edits, with the model's present answers, stand for
    all that they left alone.
    """
    shipped = current_model(language)
    kept = [e._replace(targets=shipped.probabilities(e.changes)) for e in examples(shipped_graded(language), language)]
    taught = [example._replace(weight=PEOPLE_WEIGHT) for example in examples(graded, language)]
    return fit(kept + taught, shipped, f"The shipped weights, refitted on {len(graded)} graded edits.")


@torch.enable_grad()
def fit(data: Sequence[Example], prior: Model, about: str = "") -> Model:
    """The most probable weights, each being normal around its weight in `prior` with variance 1."""
    data = [example for example in data if example.changes]
    if not data:
        return prior
    changes = [(number, signals) for number, example in enumerate(data) for signals in example.changes]
    names = sorted({*prior.weights, *(name for _, signals in changes for name in signals)})
    values = torch.tensor([[signals.get(name, 0.0) for name in names] for _, signals in changes]).double()
    owners = torch.tensor([number for number, _ in changes])
    targets = torch.tensor([example.targets for example in data]).double()
    counts = torch.tensor([[example.weight] for example in data]).double()
    outside = torch.tensor([example.grader is not None for example in data])
    numbers = {name: number for number, name in enumerate(dict.fromkeys(example.grader for example in data))}
    graders = torch.tensor([numbers[example.grader] for example in data])

    start = torch.tensor([*(prior.weights.get(name, 0.0) for name in names), prior.gap]).double()
    fitted = start.clone().requires_grad_()
    strictness, outside_cuts = (torch.zeros(size).double().requires_grad_() for size in (len(numbers), 2))
    optimiser = torch.optim.LBFGS(
        [fitted, strictness, outside_cuts], max_iter=500, tolerance_change=1e-5, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        odds = torch.zeros(len(data)).double().index_add(0, owners, (values @ fitted[:-1]).exp())
        log_odds = odds.log()[:, None]
        on_our_scale = torch.cat([log_odds, log_odds - fitted[-1]], dim=1)
        on_their_scale = OUTSIDE_SLOPE * log_odds - strictness[graders, None] - outside_cuts
        logits = torch.where(outside[:, None], on_their_scale, on_our_scale)
        total = binary_cross_entropy_with_logits(logits, targets, weight=counts, reduction="sum")
        total = total + ((fitted - start).square().sum() + PEOPLE_WEIGHT * strictness.square().sum()) / 2
        total.backward()
        return total

    optimiser.step(loss)
    *weights, gap = (round(value, 3) for value in fitted.tolist())
    return Model(about, max(gap, 0.0), dict(zip(names, weights, strict=True)))
