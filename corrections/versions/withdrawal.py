"""What happens to models when a learner opts out, or a diary or an account is deleted."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from corrections.models import ComparedSentence, Diary, ModelVersion, User
from corrections.tasks.versions import rebuild_model
from corrections.versions.activation import active_version, retire_withdrawn


@receiver(post_save, sender=User)
def on_saving_a_user(instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not (created or instance.shares_writing) and "shares_writing" in (update_fields or ["shares_writing"]):
        withdraw(instance.diaries.all())


@receiver(pre_delete, sender=Diary)
def on_deleting_a_diary(instance: Diary, **_: Any) -> None:
    withdraw(Diary.objects.filter(pk=instance.pk))


@transaction.atomic
def withdraw(diaries: QuerySet[Diary]) -> None:
    ComparedSentence.objects.filter(diary__in=diaries).delete()
    versions = set(ModelVersion.objects.filter(diaries__in=diaries, withdrawn=False))
    ModelVersion.objects.filter(pk__in=[version.pk for version in versions]).update(withdrawn=True)
    for language in {version.language for version in versions}:
        retire_withdrawn(language)
        if active_version(language) in versions:
            rebuild_model.enqueue(language=language)
