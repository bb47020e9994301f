from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from corrections.access import signed_in, taught_course
from corrections.forms.classes import NewClassForm


@require_GET
def classes(request: HttpRequest) -> HttpResponse:
    if signed_in(request).is_learner:
        raise Http404
    return render(request, "classes/list.html", {"courses": signed_in(request).courses_taught.all()})


@require_http_methods(["GET", "POST"])
def class_new(request: HttpRequest) -> HttpResponse:
    if signed_in(request).is_learner:
        raise Http404
    form = NewClassForm(request.POST or None)
    if not form.is_valid():
        return render(request, "classes/new.html", {"form": form})
    course = form.save()
    course.teachers.add(signed_in(request))
    return redirect("class_detail", course.pk)


@require_GET
def class_detail(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "classes/overview.html", {"course": taught_course(request, pk)})
