import random

import pytest

from edits.errors import InputError
from edits.languages import get_language
from importance.fitting import Example, fit
from importance.graded import shipped_graded
from importance.model import Model, current_model, unfitted_model, weights_path

NOTHING_KNOWN = Model("", 1.0, {})


def drawn_from(model, count):
    draw = random.Random(0)
    for _ in range(count):
        changes = [{"bias": 1.0, "x": draw.gauss(0, 1)} for _ in range(draw.choice([1, 2]))]
        chance = draw.random()
        yield Example(changes, tuple(float(chance < p) for p in model.probabilities(changes)))


def test_fitting_finds_the_weights_that_made_the_grades():
    true = Model("", 2.0, {"bias": -1.0, "x": 1.5})
    found = fit(list(drawn_from(true, 3000)), NOTHING_KNOWN)
    assert found.weights == pytest.approx(true.weights, abs=0.15)
    assert found.gap == pytest.approx(true.gap, abs=0.15)


def test_a_strict_outside_grader_does_not_move_the_bands():
    ours = list(drawn_from(Model("", 2.0, {"bias": -1.0}), 300))
    strict = [e._replace(grader="strict") for e in drawn_from(Model("", 2.0, {"bias": 2.0}), 300)]
    alone, together = (fit(data, NOTHING_KNOWN).weights["bias"] for data in (ours, ours + strict))
    assert together == pytest.approx(alone, abs=0.05)


@pytest.mark.parametrize("code", ["en", "ja"])
def test_the_shipped_weights_were_fitted_on_the_shipped_edits(code):
    language = get_language(code)
    assert f"{len(shipped_graded(language))} model-labelled" in current_model(language).about


def test_another_language_gets_the_unfitted_default():
    assert current_model(get_language("de")) == unfitted_model()


@pytest.mark.parametrize("content", ["", "[]", '{"about": "", "gap": 1, "weights": {"bias": "high"}}'])
def test_damaged_weights_are_named(tmp_path, content):
    weights_path(tmp_path, get_language("en")).write_text(content)
    with pytest.raises(InputError, match=r"en\.v1\.json are damaged"):
        current_model(get_language("en"), tmp_path)
