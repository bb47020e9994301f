"""Imported corpora. The school's own text is never copied here: see `corrections.corpus.school`."""

import json
from pathlib import Path
from typing import Self

from django.conf import settings
from django.db import models

from corrections.models.jobs import Job
from edits.corpora.cleaning import Cleaned
from edits.corpora.entry import Entry

ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


class CorpusImport(models.Model):
    class Stage(models.TextChoices):
        READING = "reading"
        COMPLETE = "complete"
        REMOVING = "removing"

    name = models.CharField(max_length=255)
    path = models.TextField(help_text="Of the file: absolute, or relative to MEDIA_ROOT for an upload")
    checksum = models.CharField(max_length=64, blank=True, help_text="Tells whether a file is the one to resume")
    language = models.CharField(max_length=3, blank=True, help_text="For the formats that do not name theirs")
    licence = models.TextField(blank=True)
    formats = models.CharField(max_length=200, blank=True)
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.READING)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="imports", help_text="The latest")
    added = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)
    skipped_files = models.JSONField(default=list)
    tally = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def file(self) -> Path:
        return Path(settings.MEDIA_ROOT, self.path)

    @property
    def position(self) -> int:
        """How many of the file's records are accounted for."""
        return self.added + self.duplicates + self.rejected


class CorpusEntryQuerySet(models.QuerySet["CorpusEntry"]):
    def in_language(self, code: str) -> Self:
        return self.filter(languages__contains=f" {code} ").exclude(origin__stage=CorpusImport.Stage.REMOVING)


class CorpusEntry(models.Model):
    """A row for each entry, not each pair: a dump has ten times as many of those.

    The JSON is kept as text with its characters unescaped, which both databases can search.
    """

    origin = models.ForeignKey(CorpusImport, models.CASCADE, related_name="entries")
    line = models.PositiveIntegerField()
    digest = models.BigIntegerField(unique=True)
    held_out = models.BooleanField(help_text="Kept from training, to compare models on")
    languages = models.TextField(help_text="The codes of its pairs, with a space on both sides of each")
    raw = models.TextField(help_text="An Entry, as the file had it")
    cleaned = models.TextField(help_text="Its pairs, each with the rules' verdicts")

    objects = CorpusEntryQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Line {self.line} of import {self.origin_id}"

    @property
    def entry(self) -> Entry:
        return Entry(*json.loads(self.raw))

    @property
    def pairs(self) -> list[Cleaned]:
        return [
            Cleaned(language, sentence, correction, source, source if target is None else target, rules)
            for language, sentence, correction, source, target, rules in json.loads(self.cleaned)
        ]

    def kept_pairs(self, language: str) -> list[Cleaned]:
        return [pair for pair in self.pairs if pair.language == language and pair.kept]

    @staticmethod
    def fields_for(pairs: list[Cleaned]) -> dict[str, str]:
        rows = [(*pair[:4], None if pair.target == pair.source else pair.target, pair.rules) for pair in pairs]
        return {"languages": f" {' '.join(sorted({row[0] for row in rows}))} ", "cleaned": ENCODER.encode(rows)}


class RejectedLine(models.Model):
    origin = models.ForeignKey(CorpusImport, models.CASCADE, related_name="rejected_lines")
    file = models.TextField()
    line = models.PositiveIntegerField()
    reason = models.TextField()
    excerpt = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.reason}."
