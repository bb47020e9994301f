import json
import os
import subprocess
from io import StringIO
from itertools import product

import pytest
from django.core.management import CommandError, call_command

from edits.files import Pair
from smt.experiment.design import make_design
from tests.servers import akapen
from tests.smt.tiny import ENGLISH, JOBS, trained


def run(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue()


def write(path, rows):
    path.write_text("".join("\t".join(row[:2]) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    trained(folder)
    return ["--lang", "en", "--model", folder]


def test_separate_runs_train_the_same_bytes_with_no_torch_and_no_data_folder(tmp_path):
    pairs = write(tmp_path / "pairs.tsv", ENGLISH)
    for name in "12":
        environment = {"PYTHONHASHSEED": name, "PYTHONPROFILEIMPORTTIME": "1", "AKAPEN_DATA_DIR": f"{tmp_path}/data"}
        command = akapen(
            "train", "--lang", "en", "--smt-only", "--pairs", pairs, "--dev", pairs, "--out", tmp_path / name
        )
        done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=True)
        assert "| torch" not in done.stderr.replace("  ", "")
        assert "Aligning pairs" in done.stderr
    first, second = ({path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} for name in "12")
    assert first == second
    assert not (tmp_path / "data").exists()


def test_correct_gives_a_line_for_each_line_of_standard_input(model):
    done = subprocess.run(
        akapen("correct", "--smt-only", *model),
        input="She have a cat.  He have a dog.\r\n\r\n 😀 \r\nWe have a pen.".encode(),
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
        capture_output=True,
        check=True,
    )
    assert done.stdout.decode() == "She has a cat.  He has a dog.\n\n 😀 \nWe have a pen.\n"
    assert b" torch" not in done.stderr


def test_json_offsets_count_from_the_start_of_the_line(model, tmp_path):
    text = write(tmp_path / "text", [["We have a pen. She have a cat."], [""]])
    first, blank = map(json.loads, run("correct", *model, "--format", "json", text).splitlines())
    [edit] = first["edits"]
    assert (edit["start"], edit["end"], edit["original"], edit["replacement"]) == (19, 23, "have", "has")
    assert blank == {"source": "", "corrected": "", "edits": []}


def test_evaluate_reads_the_m2_that_correct_writes(model, tmp_path):
    text = write(tmp_path / "text", [["She have a cat."], [""], ["We have a pen."]])
    gold = tmp_path / "gold.m2"
    gold.write_text(run("correct", *model, "--format", "m2", text))
    figures = json.loads(run("evaluate", *model, gold, "--output", text, "--format", "json"))
    assert [scores["f0.5"]["value"] for scores in figures["systems"].values()] == [0, 0, 1]
    assert figures["difference"]["f0.5"]["value"] == 1
    assert "unchanged input" in run("evaluate", *model, gold)


def test_evaluate_scores_a_ranking(tmp_path):
    (tmp_path / "graded").write_text("a cat\ta cats\t0\tg\nI can\tI can't\t2\tg\n")
    (tmp_path / "scores").write_text("0.1\n0.9\n")
    found = run("evaluate", "--lang", "en", "--graded", tmp_path / "graded", "--scores", tmp_path / "scores")
    assert "Pairs put in order: 1.000" in found


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("correct --lang xx good", "Unknown language"),
        ("correct --lang en missing", "Cannot read missing"),
        ("correct --lang de good", "no starter model"),
        ("correct --lang en --model . good", "not a model folder"),
        ("train --lang en --out out --pairs bad", "bad, line 2: no tab"),
        ("train --lang en --out out --pairs empty", "empty is empty"),
        ("train --lang en --smt-only --pairs good --out good", "something other than a model"),
        ("train --lang en --smt-only --pairs good --out out --base starter --unit char", "base model's unit is word"),
        ("evaluate --lang en long", "long, line 1: over the limit of 20,000"),
        ("evaluate --lang en empty", "no sentences"),
        ("evaluate --lang en good --output bad", "bad has 2 sentences, but the references have 1"),
        ("experiment --lang en --pairs good", "at least 50"),
    ],
)
def test_mistakes_get_one_line(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    for name, text in {"good": "a\tb\n", "bad": "a\tb\nc\n", "empty": "", "long": "a\t" + "b" * 20_001}.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(CommandError, match=message):
        run(*arguments.split())
    assert len(list(tmp_path.iterdir())) == 4


def test_the_experiment_compares_every_system_and_says_that_it_scaled_down(tmp_path):
    sentences = product(["私", "父", "母", "兄", "姉"], JOBS, ["です。", "でした。", "ですか。"])
    pairs = write(tmp_path / "pairs", [(f"{who}わ{job}{end}", f"{who}は{job}{end}") for who, job, end in sentences])
    tables = run("experiment", "--lang", "ja", "--pairs", pairs, "--out", tmp_path)
    assert "Scaled down to this corpus: pairs in the table, 43 / 65" in tables
    [largest] = [line for line in tables.split("## Table 4")[0].splitlines() if line.startswith("| 65, MERT")]
    assert largest.count("1.000 / 1.000 / 1.000, 1.00") == 4
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_test_set_is_drawn_by_deletions_and_insertions():
    pairs = [Pair(f"sentence {n}" + "x" * gone, f"sentence {n}") for gone, n in product([0, 2, 5], range(600))]
    design = make_design(pairs, [], seed=0)
    assert sorted(row[0].count("x") for row in design.test) == [0] * 50 + [2] * 50
    assert not {row[0] for row in design.test + design.dev} & {pair.source for pair in design.pairs}
