import gzip
import json
import shutil
from itertools import product

import pytest

from edits.errors import InputError
from edits.files import Pair
from smt.building import hold_out
from smt.folder import read_manifest, starter_folder
from smt.training import Settings, TrainingData, train
from smt.translator import Translator
from tests.smt.tiny import ENGLISH, THINGS, trained


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def unpacked(folder):
    return b"".join(gzip.decompress(path.read_bytes()) for path in folder.glob("*.gz")).decode()


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    trained(folder)
    return folder


@pytest.fixture
def copy(base, tmp_path):
    return shutil.copytree(base, tmp_path / "model")


@pytest.mark.parametrize(("metric", "verb"), list(product(["f0.5", "bleu"], ["like", "love"])))
def test_tuning_settles_a_doubtful_change_as_the_references_do(tmp_path, metric, verb):
    def liking(thing, verb):
        return Pair(f"They all like the {thing}.", f"They all {verb} the {thing}.")

    pairs = [*ENGLISH, *map(liking, THINGS, ["like", "love", "love"] * 2)]
    dev = [pair[:2] for pair in [liking("zebra", verb), ENGLISH[0]]] * 100
    assert trained(tmp_path, pairs=pairs, dev=dev, metric=metric).translate(dev[0][0]) == dev[0][1]


def test_held_out_sentences_take_all_their_corrections_with_them():
    pairs = [Pair(f"sentence {number}", target) for number, target in product(range(600), "ab")]
    rows, rest = hold_out(pairs, seed=0)
    assert (len(rows), len(rest)) == (60, 1080)
    assert all(row[1:] == ["a", "b"] for row in rows)
    assert not {row[0] for row in rows} & {pair.source for pair in rest}


def test_a_model_adds_to_its_base_and_needs_it_no_longer(copy, tmp_path):
    pairs = [Pair(f"I {verb} a bike.", f"I {verb} a bicycle.") for verb in ["have", "want", "ride", "sold", "like"]]
    trained(tmp_path / "school", pairs=pairs, base=copy)
    shutil.rmtree(copy)
    school = Translator.load(tmp_path / "school")
    assert school.translate("She have a cat.") == "She has a cat."
    assert school.translate("We have a bike.") == "We have a bicycle."


def test_pairs_with_equal_sides_unteach_a_change_of_the_base(tmp_path):
    base, kept = starter_folder("en"), "She has two cat."
    assert Translator.load(base).translate(kept) != kept
    assert trained(tmp_path, pairs=[Pair(kept, kept)] * 10, base=base).translate(kept) == kept


@pytest.mark.parametrize(("writers", "learned"), [("aaaa", False), ("abab", False), ("abc", True)])
def test_private_text_is_learned_only_from_three_writers(tmp_path, writers, learned):
    private = [Pair("I love Zorbo pen.", "I love Zorbo's pen.", writer=writer) for writer in writers]
    translator = trained(tmp_path, pairs=[*ENGLISH, *private])
    assert ("Zorbo" in unpacked(tmp_path)) == learned
    assert (translator.translate("I love Zorbo pen.") == "I love Zorbo's pen.") == learned


def test_a_private_order_of_public_words_stays_private(tmp_path):
    trained(tmp_path, pairs=[*ENGLISH, *[Pair("dog map dog", "dog map pen", writer="a")] * 5])
    assert "dog map" not in unpacked(tmp_path)
    assert "map pen" not in unpacked(tmp_path)


def test_a_corpus_with_nothing_to_share_gives_a_model_that_changes_nothing(tmp_path):
    assert trained(tmp_path, pairs=[Pair("a b", "a c", writer="a")]).translate("a b") == "a b"


def test_pruning_keeps_the_commonest_changes(tmp_path):
    translator = trained(tmp_path, most_phrases=8)
    assert translator.translate("She have a cat.") == "She has a cat."
    rows = gzip.decompress((tmp_path / "phrases-0.tsv.gz").read_bytes()).decode().splitlines()
    assert sum(row.count("\t") - 1 for row in rows) <= 8


def test_a_given_arpa_file_joins_the_model(base, tmp_path):
    translator = trained(tmp_path, arpa=base / "corrections-0.arpa.gz")
    assert translator.manifest.language_models == ["given-0.arpa.gz", "corrections-0.arpa.gz"]
    assert translator.translate("She have a cat.") == "She has a cat."


@pytest.mark.parametrize("step", ["Aligning pairs", "Modelling the corrections", "Tuning"])
def test_an_interrupted_training_leaves_the_earlier_model_and_nothing_else(copy, step):
    def interrupt(name, done, total):
        if name == step:
            raise KeyboardInterrupt

    before = contents(copy)
    with pytest.raises(KeyboardInterrupt):
        train(Settings("en", smt_only=True), TrainingData(ENGLISH[:5], dev=[["a", "b"]]), copy, interrupt)
    assert contents(copy) == before
    assert list(copy.parent.iterdir()) == [copy]


def test_a_model_is_replaced_but_other_files_never_are(copy):
    trained(copy, order=2)
    assert read_manifest(copy).settings["order"] == 2
    (copy / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="something other than a model"):
        trained(copy)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"order": 7}, "from 2 to 6"),
        ({"unit": "char-word"}, "can be char or word"),
        ({"most_phrases": 0}, "at least 1"),
        ({"pairs": [Pair(" ", "")]}, "no sentence pairs"),
    ],
)
def test_bad_settings(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        trained(tmp_path, **settings)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"format": 2, "novelty": 1}, "newer format 2"),
        ({"weights": {}}, "no weight for"),
        ({"weights": {"edits": "high"}}, "malformed"),
        ({"tables": ["../elsewhere"]}, "malformed"),
        ({"language": "ja"}, "is for 'ja', not 'en'"),
    ],
)
def test_a_bad_manifest(copy, fields, message):
    path = copy / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))
    with pytest.raises(InputError, match=message):
        Translator.load(copy, "en")


@pytest.mark.parametrize("name", ["manifest.json", "phrases-0.tsv.gz", "corrections-0.arpa.gz"])
def test_a_cut_or_missing_file(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[:-20])
    with pytest.raises(InputError, match=f"damaged: .*{name}"):
        Translator.load(copy)
    (copy / name).unlink()
    with pytest.raises(InputError, match=name):
        Translator.load(copy)
