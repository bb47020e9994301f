"""The Japanese catalogue is complete and compiled. After changing a string, run scripts/translations."""

import gettext
import io
import re
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.utils.translation import templatize

import corrections
from tests.factories import make_course, make_learner

APP = Path(corrections.__file__).parent
CATALOGUE = APP / "locale/ja/LC_MESSAGES/django.po"
KEYWORDS = DEFAULT_KEYWORDS | {f"{name}_lazy": spec for name, spec in DEFAULT_KEYWORDS.items()} | {"gettext_noop": None}


@pytest.fixture(scope="module")
def messages():
    with CATALOGUE.open("rb") as file:
        return [message for message in read_po(file, abort_invalid=True) if message.id]


def first(forms):
    return forms if isinstance(forms, str) else forms[0]


def marked_strings():
    """Read with Babel, since a machine that runs the tests may have no xgettext."""
    for path in [*APP.rglob("*.py"), *APP.rglob("*.html")]:
        source = path.read_text("utf-8")
        if path.suffix == ".html":
            source = re.sub(r"(?m)^[ \t]+", "", templatize(source))
        for _line, text, _comments, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
            yield context, first(text)


def test_the_catalogue_has_exactly_the_strings_of_the_code(messages):
    assert {(message.context, first(message.id)) for message in messages} == set(marked_strings())


def test_every_string_is_translated(messages):
    assert [message.id for message in messages if message.fuzzy or not first(message.string)] == []


def test_a_translation_keeps_the_placeholders_and_tags(messages):
    parts = re.compile(r"%(?:\(\w+\))?[sd%]|</?\w+>")
    for message in messages:
        english = message.id[1] if message.pluralizable else message.id
        assert sorted(parts.findall(first(message.string))) == sorted(parts.findall(english)), english


def test_the_compiled_catalogue_is_up_to_date(messages):
    with CATALOGUE.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in messages:
        key = f"{message.context}\x04{first(message.id)}" if message.context else first(message.id)
        assert compiled.gettext(key) == first(message.string)


def test_the_browser_chooses_the_language_unless_the_account_does(client, db):
    for language, words in [("", "わたしの日記"), ("en", "My diaries")]:
        client.force_login(make_learner(make_course(), language=language))
        html = client.get("/diaries/", headers={"Accept-Language": "ja"}).text
        assert f"<h1>{words}</h1>" in html
        assert f'<html lang="{language or "ja"}">' in html
