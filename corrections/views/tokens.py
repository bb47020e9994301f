from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from corrections.access import signed_in
from corrections.forms.accounts import TokenForm
from corrections.models import ApiToken
from corrections.models.api import may_use_api


@never_cache
@require_http_methods(["GET", "POST"])
def tokens(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    allowed = may_use_api(user)
    form = TokenForm(request.POST or None)
    context = {
        "allowed": allowed,
        "form": form,
        "secret": ApiToken.issue(user, form.cleaned_data["name"]) if allowed and form.is_valid() else None,
        "site": request.build_absolute_uri("/"),
        "tokens": user.tokens.all(),
    }
    return render(request, "accounts/tokens.html", context)


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(signed_in(request).tokens, pk=pk).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("tokens")
