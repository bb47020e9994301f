"""The experiment's tables, in Markdown, and its plot."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from tabulate import tabulate

from edits.languages import Language
from edits.metrics import Score, compare, evaluate
from edits.metrics.report import with_interval
from smt.experiment.design import CELL_SIZE, MOST_CHANGED, TABLE_SIZES, TEXT_SIZES, Design
from smt.experiment.running import MEASURED, Result

PLOTTED = {"lcs_f": "LCS F", "f0.5": "edit F0.5"}


class Report:
    def __init__(self, design: Design, results: Sequence[Result], language: Language) -> None:
        self.design, self.language = design, language
        self.results = {result[:4]: result for result in results}
        self.systems = list(dict.fromkeys(result.system for result in results))
        self.unchanged = evaluate(design.test, [row[0] for row in design.test], language, MEASURED)

    def markdown(self) -> str:
        design = self.design
        *by_text, larger_table = design.sizes
        parts = [
            f"{len(design.test):,} test sentences: up to {CELL_SIZE} for each count of 0–{MOST_CHANGED} deleted × "
            f"0–{MOST_CHANGED} inserted characters. MERT is on {len(design.dev)} sentences. Each cell is the paper's "
            "LCS recall / precision / F, then edit F0.5.",
            *self._scaling(),
            f"## Table 3: the language model's size, with a table of {design.table_sizes[0]:,} pairs",
            self._table("sentences", by_text, 1),
            f"## Table 4: the table's size, with a language model of {design.text_sizes[0]:,} sentences",
            self._table("pairs", [by_text[0], larger_table], 0),
            *self._against_words(),
        ]
        return "\n\n".join(parts) + "\n"

    def plot(self, path: Path) -> None:
        figure = Figure(figsize=(10, 4), layout="constrained")
        sizes = self.design.sizes[:-1]
        for axes, (measure, title) in zip(figure.subplots(1, len(PLOTTED)), PLOTTED.items(), strict=True):
            for index, system in enumerate(self.systems):
                for tuned, style, label in ((False, "o:", system), (True, "o-", f"{system}, MERT")):
                    scores = [self.results[system, *size, tuned].scores[measure].value for size in sizes]
                    axes.plot(self.design.text_sizes, scores, style, color=f"C{index}", label=label)
            if self.unchanged[measure].value:
                axes.axhline(self.unchanged[measure].value, color="grey", label="unchanged input")
            axes.set(xlabel="sentences in the language model", ylabel=title)
        figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
        figure.savefig(path, dpi=110)

    def _scaling(self) -> list[str]:
        return [
            f"Scaled down to this corpus: {what} {_listed(sizes)}, in place of the paper's {_listed(paper)}."
            for what, sizes, paper in (
                ("pairs in the table,", self.design.table_sizes, TABLE_SIZES),
                ("sentences in the language model,", self.design.text_sizes, TEXT_SIZES),
            )
            if tuple(sizes) != paper
        ]

    def _table(self, heading: str, sizes: Sequence[tuple[int, int]], varied: int) -> str:
        rows = [["unchanged input", *[_cell(self.unchanged)] * len(self.systems)]]
        for tuned in (False, True):
            for size in sizes:
                cells = [_cell(self.results[system, *size, tuned].scores) for system in self.systems]
                rows.append([f"{size[varied]:,}{', MERT' if tuned else ''}", *cells])
        return str(tabulate(rows, [heading, *self.systems], "github", disable_numparse=True))

    def _against_words(self) -> list[str]:
        if "W" not in self.systems:
            return []
        outputs = {system: self.results[system, *self.design.sizes[-2], True].outputs for system in self.systems}
        words = outputs.pop("W")
        rows = []
        for system, lines in outputs.items():
            differences = compare(self.design.test, words, lines, self.language, PLOTTED).values()
            rows.append([system, *(f"{with_interval(found, '+')}, p = {found.p:.3f}" for found in differences)])
        return [
            "## Each system less W, with the largest language model and MERT (paired bootstrap, 95% intervals)",
            tabulate(rows, ["system", *PLOTTED.values()], "github"),
        ]


def _cell(scores: dict[str, Score]) -> str:
    return "{:.3f} / {:.3f} / {:.3f}, {:.2f}".format(*(scores[name].value for name in MEASURED))


def _listed(sizes: Sequence[int]) -> str:
    return " / ".join(f"{size:,}" for size in sizes)
