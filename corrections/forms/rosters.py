from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from corrections.classes.roster_file import Entry, Roster, read_roster
from corrections.classes.sheets import MAX_FILE_MB
from edits.errors import InputError

SALT = "roster"


class RosterForm(forms.Form):
    file = forms.FileField(
        label=_("Roster file"), allow_empty_file=True, widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"})
    )

    def clean_file(self) -> Roster:
        try:
            return read_roster(self.cleaned_data["file"].read(MAX_FILE_MB * 2**20 + 1))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


def seal(entries: list[Entry]) -> str:
    """The preview carries its own rows, so nothing is stored before the teacher agrees."""
    return signing.dumps(entries, salt=SALT, compress=True)


def unseal(sealed: str) -> list[Entry]:
    return [Entry(*fields) for fields in signing.loads(sealed, salt=SALT)]
