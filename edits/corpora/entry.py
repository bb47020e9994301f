from typing import NamedTuple


class Entry(NamedTuple):
    """One text by one writer, as the file has it. In formats that know no texts, it is one sentence."""

    writer: str  # empty if the format does not say
    languages: list[str]  # codes of those being learnt, if they are known
    native: str
    sentences: list[str]
    corrections: list[list[str]]  # of each sentence
    tokenised: bool = False


class Record(NamedTuple):
    """An entry, or the reason why a line is not one."""

    line: int
    entry: Entry | None
    problem: str = ""
    excerpt: str = ""


def rejected(line: int, problem: str, text: str = "") -> Record:
    return Record(line, None, problem, "".join(c if c.isprintable() else " " for c in text[:120]))
