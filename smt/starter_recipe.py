"""What the shipped starters are trained on, and how."""

from pathlib import Path
from typing import NamedTuple

from edits.errors import InputError
from edits.files import Pair, read_lines, read_pairs
from edits.marked import unmark
from smt.folder import Source
from smt.settings import Settings, TrainingData

WRITTEN = Path(__file__).parent / "written"
ROUGH = 0.5  # the weight of a pair that has errors left in, or is only a word


class Corpus(NamedTuple):
    file: str
    credit: str
    licence: str
    thorough: int | None = None  # how many of its pairs the verifier's judge may learn from; by default all


PAIRS = {
    "ja": [Corpus("teacher-train.tsv", "Teachers' error corpus (Kimn, Hu and Aikawa, MIT)", "CC BY 4.0")],
    "en": [
        Corpus("realec-train.tsv.gz", "REALEC (HSE University)", "CC BY-SA 4.0", thorough=8000),
        Corpus("toefl-spell.tsv", "TOEFL-Spell (ETS)", "CC BY-SA 4.0", thorough=0),
    ],
}
TEXT = {
    "ja": [
        Corpus("text-chat.txt.gz", "RealPersonaChat and MRMP chat corpora (Nagoya University)", "CC BY-SA 4.0"),
        Corpus("text-snow.txt.gz", "SNOW T15 (Maruyama and Yamamoto)", "CC BY 4.0"),
        Corpus("text-tatoeba.txt.gz", "Tatoeba contributors", "CC BY 2.0 FR"),
        Corpus("text-tufs.txt.gz", "TUFS basic vocabulary examples", "CC BY 4.0"),
        Corpus("text-wikipedia.txt.gz", "Wikipedia Annotated Corpus (Kyoto University)", "CC BY-SA 4.0"),
    ],
    "en": [
        Corpus("text-common-voice.txt.gz", "Mozilla Common Voice sentences", "CC0"),
        Corpus("text-onestop.txt.gz", "OneStopEnglish (Vajjala and Lučić)", "CC BY-SA 4.0"),
        Corpus("text-tatoeba.txt.gz", "Tatoeba contributors", "CC BY 2.0 FR"),
    ],
}
# The limits keep each starter under 25 MB.
SETTINGS = {
    "ja": Settings(
        "ja", synthetic_pairs=80_000, most_text_ngrams=1_200_000, most_phrases=250_000, most_correction_ngrams=300_000
    ),
    "en": Settings(
        "en", synthetic_pairs=80_000, most_text_ngrams=850_000, most_phrases=250_000, most_correction_ngrams=300_000
    ),
}


def written_pairs(code: str) -> list[Pair]:
    """Akapen's own model-written diaries, in their order. A line that starts with # heads a diary."""
    lines = (line for path in sorted((WRITTEN / code).glob("*.txt")) for line in read_lines(path))
    return [Pair(*unmark(line)) for line in lines if line.strip() and not line.startswith("# ")]


def starter_data(code: str, folder: Path) -> TrainingData:
    """`folder` holds a folder of corpora for each language."""
    if code not in SETTINGS:
        raise InputError(f"There is no recipe for a starter in {code!r}: use train.")
    pairs, text = written_pairs(code), []
    sources = [Source("Akapen's model-written diaries", "CC BY-SA 4.0", len(pairs))]
    for corpus in PAIRS[code]:
        found = read_pairs(folder / code / corpus.file)
        thorough = found[: corpus.thorough]
        pairs += [*thorough, *(pair._replace(weight=ROUGH) for pair in found[len(thorough) :])]
        sources.append(Source(corpus.credit, corpus.licence, len(found)))
    for corpus in TEXT[code]:
        lines = read_lines(folder / code / corpus.file)
        text += lines
        sources.append(Source(corpus.credit, corpus.licence, len(lines)))
    return TrainingData(pairs, text, sources=sources)
