from random import Random

import kenlm
import pytest

from edits.errors import InputError
from smt.kneser_ney import arpa_text
from smt.language_model import LanguageModel
from smt.ngrams import Corpus

random = Random(0)
WORDS = [f"w{rank}" for rank in range(300)]
ZIPF = [1 / rank for rank in range(1, 301)]
SENTENCES = [random.choices(WORDS, ZIPF, k=random.randint(1, 9)) for _ in range(500)]


def estimated(folder, sentences, order, most=None):
    corpus = Corpus()
    for sentence in sentences:
        corpus.add(sentence)
    (folder / "model.arpa").write_text("".join(arpa_text(corpus, order, most)))
    return LanguageModel(folder / "model.arpa")


def probability(model, context, word):
    state = kenlm.State()
    model.model.BeginSentenceWrite(state)
    for earlier in context:
        before, state = state, kenlm.State()
        model.model.BaseScore(before, earlier, state)
    return 10 ** model.model.BaseScore(state, word, kenlm.State())


@pytest.mark.parametrize("order", [2, 3, 6])
@pytest.mark.parametrize(("sentences", "most"), [(SENTENCES, None), (SENTENCES, 200), ([["w0"]], None)])
def test_every_distribution_sums_to_one(tmp_path, sentences, order, most):
    model = estimated(tmp_path, sentences, order, most)
    for context in [[], ["unseen"], ["w0", "w0"], *(sentence[:4] for sentence in sentences[:10])]:
        assert sum(probability(model, context, word) for word in model.vocabulary) == pytest.approx(1, abs=0.003)


def test_probabilities_worked_by_hand(tmp_path):
    # Discounts are 0.5 for one sighting and 1 for two. Different words before a, b and </s>: 1, 2 and 1.
    model = estimated(tmp_path, [["a", "b"], ["b"]], 2)
    alone = (2 - 1) / 4 + (0.5 + 1 + 0.5) / 4 / 4
    assert probability(model, ["unseen"], "b") == pytest.approx(alone, rel=0.003)
    assert probability(model, ["a"], "b") == pytest.approx(0.5 + 0.5 * alone, rel=0.003)


def test_pruning_keeps_to_its_budget_and_keeps_every_word(tmp_path):
    words = estimated(tmp_path, SENTENCES, 3).vocabulary.keys()
    assert estimated(tmp_path, SENTENCES, 3, most=200).vocabulary.keys() == words
    header = (tmp_path / "model.arpa").read_text().split("\n")[2:4]
    assert 150 < sum(int(line.split("=")[1]) for line in header) <= 200


@pytest.mark.parametrize("content", [b"", b"hello\n", b"\xff\xfe\x00"])
def test_a_file_of_another_kind_is_refused(tmp_path, content):
    (tmp_path / "model.arpa").write_bytes(content)
    with pytest.raises(InputError, match="not an ARPA model"):
        LanguageModel(tmp_path / "model.arpa")
