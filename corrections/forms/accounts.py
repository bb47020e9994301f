import unicodedata
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, SetPasswordForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from corrections import limits
from corrections.models import ApiToken, Course, User

PASSWORD_HELP = _("At least 8 characters, and not a common password.")


class SignInForm(AuthenticationForm):
    request: HttpRequest
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match. Your teacher or admin can reset a password."),
    }

    def clean(self) -> dict[str, Any]:
        guarded = {
            limits.WRONG_PASSWORDS_BY_USER: "@" + self.cleaned_data.get("username", "").upper().lower(),
            limits.WRONG_PASSWORDS_BY_ADDRESS: limits.client_address(self.request),
        }
        if any(limit.reached(who) for limit, who in guarded.items()):
            raise forms.ValidationError(limits.TOO_MANY)
        try:
            return super().clean()
        except forms.ValidationError:
            for limit, who in guarded.items():
                limit.record(who)
            raise


class NewAccountForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["name", "username"]
        help_texts = {"username": _("For signing in. Letters and digits, with no spaces.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = True
        self.fields["username"].widget.attrs |= {"autofocus": False, "autocapitalize": "none"}
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""


class JoinCodeForm(forms.Form):
    code = forms.CharField(
        label=_("Join code"),
        max_length=40,
        help_text=_("Eight letters and digits."),
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}),
    )

    def __init__(self, *args: Any, address: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.address = address

    def clean_code(self) -> Course:
        if limits.WRONG_CODES_BY_ADDRESS.reached(self.address):
            raise forms.ValidationError(limits.TOO_MANY)
        # A Japanese keyboard gives full-width letters.
        code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", self.cleaned_data["code"]))).upper()
        if course := Course.objects.filter(join_code=code, archived=False).first():
            return course
        limits.WRONG_CODES_BY_ADDRESS.record(self.address)
        raise forms.ValidationError(_("No class has this code. Check it with your teacher."))


class ProfileForm(forms.ModelForm[User]):
    language = forms.ChoiceField(
        label=_("Interface language"), choices=[("", _("Same as the browser")), *settings.LANGUAGES], required=False
    )

    class Meta:
        model = User
        fields = ["name", "language", "shares_writing"]
        help_texts = {
            "shares_writing": _(
                "Your school’s admin can then see those sentences, without your name. A phrase is suggested to others "
                "only if three learners have used it. Turn this off at any time to take your sentences out again."
            )
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.is_learner:
            del self.fields["shares_writing"]


class ConfirmPasswordForm(forms.Form):
    """Stands between an unattended browser and the account."""

    password = forms.CharField(
        label=_("Current password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if limits.WRONG_PASSWORDS_BY_USER.reached(self.user.pk):
            raise forms.ValidationError(limits.TOO_MANY)
        if not self.user.check_password(self.cleaned_data["password"]):
            limits.WRONG_PASSWORDS_BY_USER.record(self.user.pk)
            raise forms.ValidationError(_("That is not your password."))


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]
        help_texts = {"name": _("Such as “LibreOffice on my laptop”.")}
