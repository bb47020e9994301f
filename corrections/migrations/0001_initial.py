import django.contrib.auth.validators
import django.db.models.deletion
import django.db.models.functions.datetime
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import corrections.models.courses


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("expires", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="CorpusImport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                ("path", models.TextField(help_text="Of the file: absolute, or relative to MEDIA_ROOT for an upload")),
                (
                    "checksum",
                    models.CharField(blank=True, help_text="Tells whether a file is the one to resume", max_length=64),
                ),
                (
                    "language",
                    models.CharField(blank=True, help_text="For the formats that do not name theirs", max_length=3),
                ),
                ("licence", models.TextField(blank=True)),
                ("formats", models.CharField(blank=True, max_length=200)),
                (
                    "stage",
                    models.CharField(
                        choices=[("reading", "Reading"), ("complete", "Complete"), ("removing", "Removing")],
                        default="reading",
                        max_length=8,
                    ),
                ),
                ("added", models.PositiveIntegerField(default=0)),
                ("duplicates", models.PositiveIntegerField(default=0)),
                ("rejected", models.PositiveIntegerField(default=0)),
                ("skipped_files", models.JSONField(default=list)),
                ("tally", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="TextCheck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("language", models.CharField(max_length=3)),
                ("text", models.TextField()),
                ("answer", models.JSONField(null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200, unique=True)),
                ("queues", models.CharField(max_length=100)),
                ("started", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("seen", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "username",
                    models.CharField(
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=150, verbose_name="name")),
                (
                    "role",
                    models.CharField(
                        choices=[("admin", "Admin"), ("teacher", "Teacher"), ("learner", "Learner")],
                        default="learner",
                        max_length=10,
                        verbose_name="role",
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("en", "English"), ("ja", "日本語")],
                        max_length=10,
                        verbose_name="interface language",
                    ),
                ),
                (
                    "shares_writing",
                    models.BooleanField(default=False, verbose_name="let my corrected sentences improve the corrector"),
                ),
                ("is_active", models.BooleanField(default=True)),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("username"),
                        name="username_in_any_case",
                        violation_error_message="This username is taken.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60, verbose_name="what it is for")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("last_used", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["created"],
            },
        ),
        migrations.CreateModel(
            name="CorpusEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("line", models.PositiveIntegerField()),
                ("digest", models.BigIntegerField(unique=True)),
                ("held_out", models.BooleanField(help_text="Kept from training, to compare models on")),
                ("languages", models.TextField(help_text="The codes of its pairs, with a space on both sides of each")),
                ("raw", models.TextField(help_text="An Entry, as the file had it")),
                ("cleaned", models.TextField(help_text="Its pairs, each with the rules' verdicts")),
                (
                    "origin",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="corrections.corpusimport",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "changed_in",
                    models.CharField(blank=True, help_text="The open page that made the last change", max_length=32),
                ),
                ("start", models.PositiveIntegerField(help_text="In code points of the revision's whole text")),
                ("end", models.PositiveIntegerField()),
                ("original", models.TextField(blank=True)),
                ("replacement", models.TextField(blank=True)),
                ("error_type", models.CharField(max_length=32)),
                (
                    "origin",
                    models.CharField(
                        choices=[("corrector", "Corrector"), ("teacher", "Teacher")], default="corrector", max_length=9
                    ),
                ),
                (
                    "suggested",
                    models.TextField(
                        blank=True, help_text="The corrector's replacement, kept when a teacher rewrites it"
                    ),
                ),
                ("confidence", models.FloatField(blank=True, null=True)),
                ("doubtful", models.BooleanField(default=False)),
                ("corrector_version", models.CharField(blank=True, max_length=100)),
                (
                    "importance",
                    models.FloatField(blank=True, help_text="From 0 to 1; empty until it is scored", null=True),
                ),
                ("scored_band", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("reason", models.CharField(blank=True, max_length=40)),
                ("scorer_version", models.CharField(blank=True, max_length=100)),
                ("teacher_band", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "decision",
                    models.CharField(
                        choices=[("pending", "Undecided"), ("accepted", "Accepted"), ("rejected", "Rejected")],
                        default="pending",
                        max_length=8,
                    ),
                ),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("comment", models.TextField(blank=True, max_length=5000)),
                (
                    "repeated",
                    models.BooleanField(
                        default=False, help_text="Already reviewed in the feedback on an earlier revision"
                    ),
                ),
                (
                    "delivery",
                    models.CharField(
                        blank=True,
                        choices=[("shown", "Shown"), ("folded", "Folded"), ("withheld", "Withheld")],
                        help_text="Set on sending, if accepted",
                        max_length=8,
                    ),
                ),
                ("rank", models.PositiveIntegerField(blank=True, help_text="Place in the feedback, from 0", null=True)),
                (
                    "commented_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["start", "end", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Course",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("language", models.CharField(max_length=3, verbose_name="language")),
                (
                    "join_code",
                    models.CharField(
                        default=corrections.models.courses.new_join_code,
                        max_length=8,
                        unique=True,
                        verbose_name="join code",
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        default=corrections.models.courses.site_time_zone, max_length=64, verbose_name="time zone"
                    ),
                ),
                ("archived", models.BooleanField(default=False, verbose_name="archived")),
                ("hint_mode", models.BooleanField(default=False, verbose_name="hint mode")),
                ("instant_feedback", models.BooleanField(default=False, verbose_name="instant automatic feedback")),
                ("api_allowed", models.BooleanField(default=False, verbose_name="learners may use the API")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("teachers", models.ManyToManyField(related_name="courses_taught", to=settings.AUTH_USER_MODEL)),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200, verbose_name="title")),
                ("prompt", models.TextField(blank=True, max_length=5000, verbose_name="prompt")),
                ("min_length", models.PositiveIntegerField(blank=True, null=True, verbose_name="shortest length")),
                ("max_length", models.PositiveIntegerField(blank=True, null=True, verbose_name="longest length")),
                ("deadline", models.DateTimeField(blank=True, null=True, verbose_name="deadline")),
                ("focus_types", models.JSONField(blank=True, default=list, verbose_name="error types that come first")),
                (
                    "edit_cap",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="most edits to send"),
                ),
                ("fold_overflow", models.BooleanField(default=True, verbose_name="send the rest folded away")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="corrections.course"
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Diary",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(blank=True, max_length=200, verbose_name="title")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "assignment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="diaries",
                        to="corrections.assignment",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="diaries", to="corrections.course"
                    ),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="diaries", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.TextField(blank=True)),
                ("text", models.TextField(blank=True)),
                ("saved_at", models.DateTimeField(auto_now=True, db_index=True)),
                ("saved_in", models.CharField(blank=True, help_text="The open page that saved it last", max_length=32)),
                (
                    "assignment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="drafts",
                        to="corrections.assignment",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="drafts", to="corrections.course"
                    ),
                ),
                (
                    "diary",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="corrections.diary",
                    ),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="drafts", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["-saved_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Enrolment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("student_id", models.CharField(blank=True, max_length=40, verbose_name="student ID")),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="enrolments", to="corrections.course"
                    ),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="course",
            name="learners",
            field=models.ManyToManyField(
                related_name="courses_joined", through="corrections.Enrolment", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=60)),
                ("arguments", models.JSONField(default=dict)),
                (
                    "queue",
                    models.CharField(
                        choices=[
                            ("diaries", "Diaries"),
                            ("quick", "Checks and scores"),
                            ("heavy", "Imports and training"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("run", models.PositiveIntegerField(default=0)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("progress", models.FloatField(default=0)),
                ("message", models.TextField(blank=True)),
                ("log", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
                ("created", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("due", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("touched", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
            ],
            options={
                "indexes": [models.Index(fields=["state", "queue"], name="corrections_state_693b55_idx")],
            },
        ),
        migrations.AddField(
            model_name="corpusimport",
            name="job",
            field=models.ForeignKey(
                help_text="The latest",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="imports",
                to="corrections.job",
            ),
        ),
        migrations.CreateModel(
            name="ModelVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("language", models.CharField(max_length=3)),
                ("note", models.CharField(blank=True, max_length=200)),
                (
                    "options",
                    models.JSONField(default=dict, help_text="What it was trained with; empty if it was imported"),
                ),
                ("ready", models.BooleanField(default=False)),
                ("activated_at", models.DateTimeField(null=True)),
                (
                    "withdrawn",
                    models.BooleanField(default=False, help_text="It learnt from text that has since been taken back"),
                ),
                ("comparison", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "diaries",
                    models.ManyToManyField(
                        help_text="Those that it learnt from", related_name="model_versions", to="corrections.diary"
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        help_text="The latest",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="versions",
                        to="corrections.job",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="ComparedSentence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.TextField()),
                ("reference", models.TextField()),
                ("rival_output", models.TextField()),
                ("output", models.TextField()),
                (
                    "diary",
                    models.ForeignKey(
                        help_text="Empty if imported",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corrections.diary",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="differences",
                        to="corrections.modelversion",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="OneTimeLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[("admin", "Admin"), ("teacher", "Teacher"), ("learner", "Learner")],
                        max_length=10,
                    ),
                ),
                ("expires", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(max_length=1000)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("answer", models.TextField(blank=True, max_length=5000)),
                ("answered_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="Counts answers, so that none is overwritten unseen"
                    ),
                ),
                ("read_at", models.DateTimeField(blank=True, null=True)),
                (
                    "answered_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "correction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="corrections.correction",
                    ),
                ),
            ],
            options={
                "ordering": ["asked_at", "pk"],
            },
        ),
        migrations.CreateModel(
            name="RejectedLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file", models.TextField()),
                ("line", models.PositiveIntegerField()),
                ("reason", models.TextField()),
                ("excerpt", models.TextField()),
                (
                    "origin",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rejected_lines",
                        to="corrections.corpusimport",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(default=1)),
                ("text", models.TextField(max_length=20000)),
                (
                    "sentences",
                    models.JSONField(default=list, help_text="[start, end] of each sentence, in code points"),
                ),
                (
                    "length",
                    models.PositiveIntegerField(default=0, help_text="Words, or characters where words have no spaces"),
                ),
                ("submitted_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for the teacher"),
                            ("sent", "Feedback sent"),
                            ("replaced", "Replaced before it was reviewed"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                (
                    "queued_as_of",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="The time of submission, less the head start that important edits earn",
                    ),
                ),
                (
                    "diary",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="corrections.diary"
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        blank=True,
                        help_text="The job that corrects it",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="revisions",
                        to="corrections.job",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Remark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "changed_in",
                    models.CharField(blank=True, help_text="The open page that made the last change", max_length=32),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("comment", "Comment"),
                            ("good", "Well written"),
                            ("unclear", "I can’t tell what you mean"),
                        ],
                        default="comment",
                        max_length=7,
                    ),
                ),
                ("comment", models.TextField(blank=True, max_length=5000)),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="remarks", to="corrections.revision"
                    ),
                ),
            ],
            options={
                "ordering": ["start", "end", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Feedback",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("comment", models.TextField(blank=True)),
                (
                    "mark",
                    models.CharField(blank=True, help_text="As the teacher wrote it: 8/10, B+ or ◎", max_length=12),
                ),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("read_at", models.DateTimeField(blank=True, null=True)),
                (
                    "teacher",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="feedback_sent",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "revision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="feedback", to="corrections.revision"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="correction",
            name="revision",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="corrections", to="corrections.revision"
            ),
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.CharField(
                        help_text="Chosen by the page, which repeats it if no answer comes", max_length=48
                    ),
                ),
                ("changes", models.JSONField(default=list, help_text="Each row's fields before and after")),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="corrections.revision"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Summary",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "changed_in",
                    models.CharField(blank=True, help_text="The open page that made the last change", max_length=32),
                ),
                ("comment", models.TextField(blank=True, max_length=5000)),
                ("mark", models.CharField(blank=True, max_length=12)),
                (
                    "revision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="summary", to="corrections.revision"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Uptake",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "hint",
                    models.CharField(
                        blank=True,
                        choices=[("solved", "Solved"), ("missed", "Missed"), ("skipped", "Skipped")],
                        help_text="Empty until the answer is revealed",
                        max_length=7,
                    ),
                ),
                ("attempt", models.TextField(blank=True)),
                ("helpful", models.BooleanField(default=False)),
                (
                    "correction",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uptake", to="corrections.correction"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="enrolment",
            constraint=models.UniqueConstraint(fields=("course", "learner"), name="enrolled_once"),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(
                condition=models.Q(("stage", "waiting")), fields=["stage", "queued_as_of"], name="queue_by_importance"
            ),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(
                condition=models.Q(("stage", "waiting")), fields=["stage", "submitted_at"], name="queue_by_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("diary", "number"), name="revision_numbered_once"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("revision", "key"), name="step_taken_once"),
        ),
    ]
