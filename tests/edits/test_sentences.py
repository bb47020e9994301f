import pytest
from hypothesis import given
from hypothesis import strategies as st

from edits.languages import get_language
from edits.sentences import sentence_spans


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("ja", ["雨でした。", "でも楽しかった"]),
        ("en", ["鳥です。", "魚です。", "We had soup today."]),
        ("ja", ["雨だ．", "でも，行く．"]),
        ("ja", ["「行く？うん！」と言った。"]),
        ("ja", ["いいのかな？と思った。", "３．５キロ歩いた。"]),
        ("ja", ["やっと終わりました。🎉", "疲れた。(笑)", "おやすみ"]),
        ("en", ["I watched TV. ", "It was fun."]),
        ("en", ["Mr. Ito paid 3.50 dollars."]),
        ("en", ["We won! 🎉 ", "See https://example.org/a.b?c=1 for more."]),
        ("en", ["My day\n", "it rained\r\n\r\n", "The end."]),
    ],
)
def test_splits(code, sentences):
    text = "".join(sentences)
    spans = sentence_spans(text, get_language(code))
    assert [text[start:end] for start, end in spans] == [sentence.strip() for sentence in sentences]


@given(st.text("aB 3.!?。．「」()と思😀\n\r　𠮷\u0301", max_size=40), st.sampled_from(["ja", "en", "fr"]))
def test_only_white_space_lies_outside_sentences(text, code):
    spans = sentence_spans(text, get_language(code))
    sentences = [text[start:end] for start, end in spans]
    assert spans == sorted(spans)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
