from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corrections.corpus.importing import discard_upload, store_upload
from corrections.corpus.rules import RULES
from corrections.models import CorpusImport
from corrections.templatetags.classes import language_name
from edits.corpora.reading import open_corpus
from edits.errors import InputError
from edits.languages import language_names


def _languages() -> list[Any]:
    named = [(code, language_name(code)) for code in sorted(language_names(), key=language_name)]
    return [("", _("Find out from the file")), *named]


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("Corpus file"),
        max_length=255,
        help_text=_("A Lang-8 corpus, tab-separated sentences and corrections, or M2. It may be in gzip, zip or tar."),
    )
    language = forms.ChoiceField(label=_("Language"), choices=_languages, required=False)
    licence = forms.CharField(
        label=_("Licence terms"),
        max_length=1000,
        required=False,
        help_text=_("They follow the text into models and exports. Lang-8’s are filled in for you."),
    )

    def save(self) -> CorpusImport | None:
        """None, with an error on the form, if the file is not a corpus."""
        upload, language, licence = (self.cleaned_data[name] for name in ("file", "language", "licence"))
        imported = CorpusImport(name=upload.name, path=store_upload(upload), language=language, licence=licence)
        try:
            open_corpus(imported.file, language, imported.name)
        except InputError as error:
            discard_upload(imported)
            self.add_error("file", str(error))
            return None
        imported.save()
        return imported


class SearchForm(forms.Form):
    q = forms.CharField(label=_("Text"), max_length=200, required=False, widget=forms.SearchInput)
    rule = forms.ChoiceField(
        label=_("Cleaning rule"),
        choices=[("", _("Any or none")), *((code, name) for code, (name, _about) in RULES.items())],
        required=False,
    )
    after = forms.IntegerField(min_value=0, required=False)
