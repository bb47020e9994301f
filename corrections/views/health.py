from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from corrections.models import Queue, Worker


@login_not_required
@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        answers = {"database": True, "worker": Worker.objects.serving(Queue.DIARIES).exists()}
    except Error:
        answers = {"database": False, "worker": False}
    return JsonResponse(answers, status=200 if all(answers.values()) else 503)
