"""Text with its errors marked in place: `I have two [cat→cats].`"""

import re

MARK = re.compile(r"\[([^\[\]→]*)→([^\[\]→]*)\]")


def unmark(marked: str) -> tuple[str, str]:
    """The text as written, and as corrected."""
    return MARK.sub(r"\1", marked), MARK.sub(r"\2", marked)
