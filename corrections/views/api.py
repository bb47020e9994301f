"""LanguageTool's two endpoints. They never look at cookies, so any origin may call them and CSRF cannot arise."""

from collections.abc import Callable
from functools import wraps
from threading import BoundedSemaphore

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST

from corrections import limits
from corrections.languagetool.request import CheckRequest, TextTooLongError
from corrections.languagetool.response import build_response, describe_language
from corrections.models import ApiToken, Queue, User, Worker
from corrections.models.accounts import digest
from corrections.models.api import may_use_api
from corrections.models.versions import languages_with_models
from corrections.tasks.checks import check_and_wait
from edits.errors import InputError
from edits.languages import get_language

VARIANTS = {"en": ["en", "en-US", "en-GB", "en-AU", "en-CA"], "ja": ["ja-JP"]}  # the codes that clients ask for
WAITING_ROOM = BoundedSemaphore(4)  # half of a web process's threads; the rest stay free for pages


def endpoint(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def open_view(request: HttpRequest, **arguments: str) -> HttpResponse:
        response = view(request, **arguments)
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return login_not_required(csrf_exempt(open_view))


def refuse(status: int, reason: object) -> HttpResponse:
    return HttpResponse(f"Error: {reason}", status=status, content_type="text/plain; charset=utf-8")


@endpoint
@require_GET
def languages(request: HttpRequest, token: str = "") -> HttpResponse:
    listed = [
        {**describe_language(get_language(code)), "longCode": variant}
        for code in languages_with_models()
        for variant in VARIANTS.get(code, [code])
    ]
    return JsonResponse(listed, safe=False)


@endpoint
@require_POST
def check(request: HttpRequest, token: str = "") -> HttpResponse:
    bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if not (user := _token_holder(token or request.POST.get("apiKey") or bearer)):
        return refuse(401, "This needs a token, which you can make on your account page.")
    if not may_use_api(user):
        return refuse(403, "None of your classes allows the API.")
    if not limits.CHECKS.allows(user.pk):
        return refuse(429, limits.TOO_MANY)
    try:
        asked = CheckRequest.parse(request.POST.dict(), languages_with_models())
    except InputError as error:
        return refuse(413 if isinstance(error, TextTooLongError) else 400, error)
    if not Worker.objects.serving(Queue.QUICK).exists():
        return refuse(503, "No worker is running.")
    if not WAITING_ROOM.acquire(blocking=False):
        return refuse(503, "Too many texts are waiting. Try again in a moment.")
    try:
        found = check_and_wait(asked.text.plain, asked.language)
    finally:
        WAITING_ROOM.release()
    if found is None:
        return refuse(503, "The text could not be checked in time. Try again, or send less of it.")
    return JsonResponse(build_response(asked, found, user.language or request.LANGUAGE_CODE))


def _token_holder(secret: str) -> User | None:
    tokens = ApiToken.objects.filter(digest=digest(secret), user__is_active=True)
    if not (token := tokens.select_related("user").first()):
        return None
    tokens.update(last_used=timezone.now())
    return token.user
