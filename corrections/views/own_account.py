"""A user's own settings and data."""

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from corrections.access import signed_in
from corrections.forms.accounts import ConfirmPasswordForm, NewPasswordForm, ProfileForm
from corrections.personal_data import personal_data


@require_http_methods(["GET", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=signed_in(request))
    if not form.is_valid():
        return render(request, "accounts/account.html", {"form": form})
    user = form.save()
    with translation.override(user.language or translation.get_language_from_request(request)):
        messages.success(request, _("Your settings are saved."))
    return redirect("account")


@require_http_methods(["GET", "POST"])
def change_password(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    confirmation = ConfirmPasswordForm(user, request.POST or None)
    form = NewPasswordForm(user, request.POST or None)
    if not (confirmation.is_valid() and form.is_valid()):
        return render(request, "accounts/password.html", {"confirmation": confirmation, "form": form})
    update_session_auth_hash(request, form.save())
    user.links.all().delete()
    messages.success(request, _("Your password is changed, and your other devices are signed out."))
    return redirect("account")


@never_cache
@require_GET
def download_data(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    return JsonResponse(
        personal_data(user),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": content_disposition_header(True, f"akapen-{user.username}.json")},
    )


@require_http_methods(["GET", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not user.is_learner:  # classes and their feedback depend on a teacher, whom an admin deactivates instead
        raise Http404
    form = ConfirmPasswordForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    user.delete()
    logout(request)
    messages.success(request, _("Your account and everything you wrote are deleted."))
    return redirect("sign_in")
