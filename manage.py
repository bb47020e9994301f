#!/usr/bin/env python
"""The `akapen` command for a checkout, which keeps its data in ./data."""

import os
from pathlib import Path

from gecsite.cli import main

if __name__ == "__main__":
    os.environ.setdefault("AKAPEN_DATA_DIR", str(Path(__file__).resolve().parent / "data"))
    main()
