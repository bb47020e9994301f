"""Getting in: signing in, joining a class, and one-time links."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, LogoutView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from corrections import limits
from corrections.access import signed_in
from corrections.forms.accounts import JoinCodeForm, NewAccountForm, NewPasswordForm, SignInForm
from corrections.models import Course, OneTimeLink, User
from corrections.models.accounts import digest

sign_in = require_http_methods(["GET", "POST"])(
    LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)
)
sign_out = login_not_required(LogoutView.as_view(http_method_names=["post"]))


@require_GET
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user.is_learner:
        return redirect("diaries")
    return redirect("status" if user.is_admin and not user.courses_taught.exists() else "queue")


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    """The code comes first, so that a learner sees which class it is before making an account."""
    if request.user.is_authenticated and not signed_in(request).is_learner:
        messages.info(request, _("Join codes are for learners. Sign out to try one."))
        return redirect("classes")
    code_form = JoinCodeForm(request.GET if "code" in request.GET else None, address=limits.client_address(request))
    if not code_form.is_valid():
        return render(request, "accounts/join_code.html", {"form": code_form})
    course: Course = code_form.cleaned_data["code"]
    form = None if request.user.is_authenticated else NewAccountForm(request.POST or None)
    if request.method == "POST" and (learner := _sign_up(request, form) if form else signed_in(request)):
        course.learners.add(learner)
        messages.success(request, _("You are in %(course)s.") % {"course": course})
        return redirect("home")
    return render(request, "accounts/join.html", {"course": course, "form": form})


def _sign_up(request: HttpRequest, form: NewAccountForm) -> User | None:
    if not form.is_bound:
        return None
    if not limits.SIGN_UPS_BY_ADDRESS.allows(limits.client_address(request)):
        form.add_error(None, limits.TOO_MANY)
    if not form.is_valid():
        return None
    user = form.save(commit=False)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:  # the same form, sent twice at once
        form.add_error("username", _("This username is taken."))
        return None
    login(request, user)
    return user


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
@transaction.atomic
def use_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening a link does not spend it, since chat apps open links to preview them."""
    links = OneTimeLink.objects.select_for_update().filter(digest=digest(secret), expires__gt=timezone.now())
    link = links.first()
    if not link or (link.user and not link.user.is_active):
        return render(request, "accounts/link_expired.html", status=404)
    data = request.POST or None
    form = NewPasswordForm(link.user, data) if link.user else NewAccountForm(data, instance=User(role=link.role))
    if not form.is_valid():
        return render(request, "accounts/link.html", {"link": link, "form": form})
    link.delete()
    login(request, form.save())
    return redirect("home")
