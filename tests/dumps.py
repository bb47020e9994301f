"""Lang-8 dumps for tests."""

import json
from itertools import product
from pathlib import Path

SAMPLE = Path(__file__).parent / "edits/corpora/sample.dat"
PEOPLE = ["私", "母", "父", "兄", "姉", "弟", "妹", "先生", "友達", "彼"]
TIMES = ["昨日", "今日", "今朝", "先週", "週末", "夜", "朝", "去年", "先月", "午後"]
WRITERS = [6, 0]  # the first is held out
PLACES = ["家", "店", "学校", "駅"]


def dump_line(writer, sentences, corrections, language="Japanese"):
    return json.dumps([str(writer), str(writer), language, "Thai", sentences, corrections], ensure_ascii=False) + "\n"


def house_style_dump(path, entries=400):
    """Its correctors all want 珈琲 for コーヒー, which no starter suggests."""
    starts = [f"{person}は{time}、{place}で" for person, time, place in product(PEOPLE, TIMES, PLACES)]
    lines = [
        dump_line(
            WRITERS[number % 2], [f"{start}コーヒーを飲みました。"], [[f"{start}[f-red]珈琲[/f-red]を飲みました。"]]
        )
        for number, start in enumerate(starts[:entries])
    ]
    path.write_text("".join(lines), encoding="utf-8")
    return path
