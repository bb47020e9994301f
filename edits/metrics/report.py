"""Scores as tables for a terminal."""

from collections.abc import Mapping

from tabulate import tabulate

from edits.metrics.bootstrap import Difference, Score

TABLES = [
    ["precision", "recall", "f0.5", "false_alarms"],
    ["weighted_precision", "weighted_recall", "weighted_f0.5"],
    ["lcs_recall", "lcs_precision", "lcs_f"],
    ["char_bleu", "gleu", "exact_match"],
]


def with_interval(score: Score | Difference, sign: str = "") -> str:
    return f"{score.value:{sign}.3f} [{score.low:{sign}.3f}, {score.high:{sign}.3f}]"


def score_tables(systems: Mapping[str, Mapping[str, Score]]) -> str:
    """A row for each system, in a table for each family of measures that they have."""
    return "\n\n".join(
        tabulate(
            [[system, *(with_interval(scores[name]) for name in names)] for system, scores in systems.items()],
            ["system", *names],
            disable_numparse=True,
        )
        for names in TABLES
        if all(names[0] in scores for scores in systems.values())
    )


def difference_table(differences: Mapping[str, Difference]) -> str:
    rows = [[name, with_interval(found, "+"), f"{found.p:.3f}"] for name, found in differences.items()]
    return str(tabulate(rows, ["measure", "difference", "p"], disable_numparse=True))
