from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from corrections.corpus.training_data import MOST_PAIRS
from corrections.models import ModelVersion
from corrections.templatetags.classes import language_name
from smt.folder import has_starter, read_manifest, starter_folder
from smt.settings import Settings

AUTOMATIC = ("", _("Whatever suits the language"))


class TrainingForm(forms.Form):
    """Every field but the language may be left as it is."""

    language = forms.ChoiceField(label=_("Language"))
    note = forms.CharField(label=_("Note"), max_length=200, required=False, help_text=_("To tell it from the others."))
    from_scratch = forms.BooleanField(
        label=_("Do not build on the starter"),
        required=False,
        help_text=_("On the starter, a small corpus only adds to what the corrector knows."),
    )
    smt_only = forms.BooleanField(
        label=_("Translation only, with no verifier"),
        required=False,
        help_text=_("Much quicker to train and to run, but it makes more wrong suggestions."),
    )
    unit = forms.ChoiceField(
        label=_("Units"),
        required=False,
        choices=[
            AUTOMATIC,
            ("char", _("By character")),
            ("word", _("By word")),
            ("char-word", _("The learner’s characters to corrected words")),
        ],
    )
    order = forms.TypedChoiceField(
        label=_("Order of the language model"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=[AUTOMATIC, *((order, order) for order in range(2, 7))],
    )
    metric = forms.ChoiceField(
        label=_("Tuning (MERT)"),
        required=False,
        choices=[("", _("For F0.5")), ("bleu", _("For BLEU")), ("none", _("No tuning"))],
    )
    most_pairs = forms.IntegerField(label=_("Most sentence pairs"), required=False, min_value=1, initial=MOST_PAIRS)
    most_phrases = forms.IntegerField(
        label=_("Most phrases in the table"), required=False, min_value=1000, initial=Settings.most_phrases
    )
    most_correction_ngrams = forms.IntegerField(
        label=_("Most n-grams in the language model"),
        required=False,
        min_value=1000,
        initial=Settings.most_correction_ngrams,
    )

    def __init__(self, *args: Any, languages: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["language"].choices = [(code, language_name(code)) for code in languages]  # type: ignore[attr-defined]

    @property
    def advanced(self) -> list[forms.BoundField]:
        return list(self)[2:]

    def clean_unit(self) -> str:
        code, unit = self.cleaned_data.get("language", ""), self.cleaned_data["unit"]
        on_starter = has_starter(code) and not self.cleaned_data["from_scratch"]
        if unit and on_starter and unit != read_manifest(starter_folder(code)).unit:
            raise forms.ValidationError(_("The starter has other units. To use these, do not build on it."))
        return str(unit)

    def save(self) -> ModelVersion:
        options = {name: value for name, value in self.cleaned_data.items() if value}
        options["on_starter"] = not options.pop("from_scratch", False)
        if options.get("metric") == "none":
            options["metric"] = None
        language, note = options.pop("language"), options.pop("note", "")
        return ModelVersion.objects.create(language=language, note=note, options=options)


class ArchiveForm(forms.Form):
    archive = forms.FileField(label=_("Model archive"), help_text=_("A zip file that Akapen exported."))
