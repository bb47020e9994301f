"""The counts of what is waiting, for the navigation."""

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext

from corrections.access import taught_questions
from corrections.learning.reading import unread_answers, unread_feedback
from corrections.models import User

register = template.Library()


@register.filter
def with_unread(label: str, learner: User) -> str:
    count = unread_feedback(learner).count() + unread_answers(learner).count()
    return _counted(label, count, gettext("%d unread"))


@register.filter
def with_unanswered(label: str, teacher: User) -> str:
    count = taught_questions(teacher).filter(answered_at=None).count()
    return _counted(label, count, gettext("%d unanswered"))


def _counted(label: str, count: int, spoken: str) -> str:
    badge = '{} <span class="badge red" role="img" aria-label="{}">{}</span>'
    return format_html(badge, label, spoken % count, count) if count else label
