"""Corpora small enough to train on in a moment."""

from itertools import product

from edits.files import Pair
from smt.training import Settings, TrainingData, train
from smt.translator import Translator

THINGS = ["cat", "dog", "book", "pen", "bike", "map"]
ENGLISH = [
    *(Pair(f"{who} have a {thing}.", f"{who} has a {thing}.") for who, thing in product(["She", "He"], THINGS)),
    *(Pair(f"{who} have a {thing}.", f"{who} have a {thing}.") for who, thing in product(["I", "We"], THINGS)),
    *(Pair(f"I want {thing} today.", f"I want a {thing} today.") for thing in THINGS),
    *(Pair(f"We discuss about the {thing}.", f"We discuss the {thing}.") for thing in THINGS),
]
JOBS = ["学生", "先生", "医者", "会社員", "歌手", "店員"]
JAPANESE = [
    *(Pair(f"{who}わ{job}です。", f"{who}は{job}です。") for who, job in product(["私", "父", "母"], JOBS)),
    *(Pair(f"{job}にわたします。", f"{job}にわたします。") for job in JOBS),
    *(Pair(f"{job}は高いでした。", f"{job}は高かったです。") for job in JOBS),
]


def trained(folder, language="en", pairs=None, text=(), dev=(), **settings):
    pairs = pairs or {"en": ENGLISH, "ja": JAPANESE}[language]
    train(Settings(language, smt_only=True, **settings), TrainingData(pairs, text, dev), folder)
    return Translator.load(folder)
