"""A text file of any size, a line at a time."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from edits.corpora.archives import File
from edits.files import encoding_of

LONGEST_LINE = 1_000_000  # characters
HEAD_BYTES = 2**18
UNDECODED = "\udcff"  # stands for bytes that are not in the file's encoding; no real text can hold it
MULTIBYTE = re.compile("[^\0-\x7f\ufffd]")

codecs.register_error("undecoded", lambda error: (UNDECODED, error.end))


class Line(NamedTuple):
    number: int
    text: str
    problem: str = ""


class TextFile:
    def __init__(self, file: File, head: bytes) -> None:
        self.file = file
        self.name = file.name
        self.bytes_read = 0
        self.encoding = _encoding(head, file.name)
        text = head.decode(self.encoding, "replace").lstrip("\ufeff")
        # A dump's strings hold raw carriage returns, so those end lines only in a file that has no line feeds.
        self.newline = "\r" if "\r" in text and "\n" not in text else "\n"
        self.first_lines = [line.rstrip("\r") for line in text.split(self.newline) if line.strip()][:200]

    def __iter__(self) -> Iterator[Line]:
        with self.file.open() as stream:
            reader = io.TextIOWrapper(stream, self.encoding, "undecoded", self.newline)
            for number, text in enumerate(iter(lambda: reader.readline(LONGEST_LINE + 1), ""), start=1):
                problem = ""
                if len(text) > LONGEST_LINE and not text.endswith(self.newline):
                    problem = f"Over the limit of {LONGEST_LINE:,} characters in a line"
                    while (rest := reader.readline(LONGEST_LINE)) and not rest.endswith(self.newline):
                        pass
                elif UNDECODED in text:
                    problem = f"Not {self.encoding.upper().replace('_', '-')} text like the rest of the file"
                if number % 256 == 0:
                    self.bytes_read = stream.tell()
                yield Line(number, text.rstrip("\r\n").lstrip("\ufeff"), problem)


def _encoding(head: bytes, name: str) -> str:
    """A few broken bytes cost their own lines, and do not make the whole file something other than UTF-8."""
    text = head.decode(errors="replace")
    if text.count("\ufffd") <= len(MULTIBYTE.findall(text)) / 10 and text.count("\0") <= len(text) / 10:
        return "utf_8"
    if len(head) == HEAD_BYTES:  # it may end inside a character
        end = head.rfind(b"\n") + 1
        head = head[: end + head.startswith(b"\0", end)]
    return encoding_of(head, name)
