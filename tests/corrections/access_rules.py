"""Who may use each URL, and how. `test_access` fails for a URL that is not listed here."""

from typing import NamedTuple

# The school's diaries are the writer's, in the teacher's class. The classmate is in that class too.
WRITER = {"writer"}
CLASS = WRITER | {"classmate"}
LEARNERS = CLASS | {"other learner"}
TEACHER = {"teacher"}
ADMIN = {"admin"}
TEACHERS = TEACHER | ADMIN | {"other teacher"}
SIGNED_IN = LEARNERS | TEACHERS
ANYONE = SIGNED_IN | {"stranger"}

GET, POST, FORM = {"GET"}, {"POST"}, {"GET", "POST"}


class Rule(NamedTuple):
    name: str
    audience: set[str]
    methods: set[str]
    arguments: list[object]


def access_rules(school):
    def rules(audience, methods, names, *arguments):
        return [
            Rule(name, audience, methods, [getattr(each, "pk", each) for each in arguments]) for name in names.split()
        ]

    course, assignment, writer, diary = school.course, school.assignment, school.writer, school.sent.diary
    return [
        # Accounts
        *rules(ANYONE, FORM, "sign_in join"),
        *rules(ANYONE, POST, "sign_out"),
        *rules(ANYONE, GET, "health api_languages"),
        *rules(ANYONE, FORM, "use_link", school.link.split("/")[-2]),
        *rules(ANYONE, FORM, "use_slip", *school.slip.split("/")[-3:-1]),
        *rules(SIGNED_IN, GET, "home download_data"),
        *rules(SIGNED_IN, FORM, "account change_password tokens"),
        *rules(LEARNERS, FORM, "delete_account"),
        *rules(WRITER, POST, "revoke_token", writer.tokens.get()),
        # The API, which goes by its token and not by who is signed in
        *rules(ANYONE, POST, "api_check"),
        *rules(ANYONE, POST, "api_check_with_token", school.secret),
        *rules(ANYONE, GET, "api_languages_with_token", school.secret),
        # Learning
        *rules(LEARNERS, GET, "diaries diary_new progress"),
        *rules(LEARNERS, POST, "share_writing"),
        *rules(CLASS, GET, "progress anki_deck", course),
        *[
            rule
            for audience, *notebook in [
                (CLASS, "class", course),
                (CLASS, "assignment", assignment),
                (WRITER, "diary", diary),
            ]
            for rule in [
                *rules(audience, FORM, "write", *notebook),
                *rules(audience, POST, "draft_save draft_discard", *notebook),
            ]
        ],
        *rules(WRITER, GET, "diary", diary),
        *rules(WRITER, GET, "diary diary_state", diary, 1),
        *rules(WRITER, POST, "diary_reveal", diary, 1),
        *rules(WRITER, POST, "diary_retry diary_withdraw", school.waiting.diary),
        *rules(WRITER, POST, "point_try point_vote point_ask", school.correction),
        # Reviewing
        *rules(TEACHERS, GET, "queue queue_sent queue_same_edits questions"),
        *rules(TEACHER, POST, "decide_same_edits"),
        *rules(TEACHER, GET, "review review_next", school.waiting),
        *rules(TEACHER, GET, "same_edit", school.waiting, school.waiting.corrections.get()),
        *rules(TEACHER, POST, "review_news review_retry review_take_back", school.waiting),
        *rules(TEACHER, POST, "review_step", school.waiting, "send"),
        *rules(TEACHER, POST, "question_answer", school.question),
        # Running a class
        *rules(TEACHERS, GET, "classes"),
        *rules(TEACHERS, FORM, "class_new"),
        *rules(TEACHER, GET, "class_detail class_code class_learners class_errors class_exports", course),
        *rules(TEACHER, GET, "gradebook_csv gradebook_xlsx annotations_jsonl annotations_m2", course),
        *rules(TEACHER, FORM, "class_settings roster_upload assignment_new", course),
        *rules(TEACHER, POST, "class_new_code class_add_teacher class_archive class_reopen class_delete", course),
        *rules(TEACHER, POST, "class_slips roster_confirm", course),
        *rules(TEACHER, POST, "class_remove_teacher", course, school.teacher),
        *rules(TEACHER, FORM, "class_learner", course, writer),
        *rules(TEACHER, POST, "class_remove_learner class_reset_link", course, writer),
        *rules(TEACHER, GET, "assignment", course, assignment),
        *rules(TEACHER, FORM, "assignment_edit", course, assignment),
        *rules(TEACHER, POST, "assignment_delete", course, assignment),
        # Running the site
        *rules(ADMIN, GET, "status people people_learners people_classes"),
        *rules(ADMIN, FORM, "corpus models model_train"),
        *rules(ADMIN, POST, "jobs_retry invite_teacher"),
        *rules(ADMIN, POST, "job_retry job_cancel", school.job),
        *rules(ADMIN, GET, "corpus_import import_report", school.imported),
        *rules(ADMIN, POST, "import_clean import_remove", school.imported),
        *rules(ADMIN, GET, "corpus_language corpus_search", "en"),
        *rules(ADMIN, GET, "corpus_export", "en", "tsv"),
        *rules(ADMIN, GET, "model model_export", school.version),
        *rules(ADMIN, POST, "model_activate model_roll_back model_compare model_delete", school.version),
        *rules(ADMIN, FORM, "move_class", course),
        *rules(ADMIN, POST, "reset_link deactivate reactivate", writer),
    ]
