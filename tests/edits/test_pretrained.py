import subprocess
import sys

import pytest

from edits.errors import InputError
from edits.neural import load_tokenizer
from edits.pretrained import FOLDER_VARIABLE, model_folder


def test_an_admins_own_folder_comes_first(tmp_path, monkeypatch):
    (tmp_path / "maker/model").mkdir(parents=True)
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    assert model_folder("maker/model") == tmp_path / "maker/model"
    with pytest.raises(InputError, match="maker/model"):  # it is empty
        load_tokenizer("maker/model")


def test_offline_the_message_names_the_model_and_the_way_to_supply_it(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    command = [sys.executable, "-m", "gecsite", "correct", "--lang", "en"]
    result = subprocess.run(command, input="She have a cat.", capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert "FacebookAI/roberta-base" in line
    assert FOLDER_VARIABLE in line
