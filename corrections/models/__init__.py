from corrections.models.accounts import Attempt, OneTimeLink, Role, User
from corrections.models.api import ApiToken, TextCheck
from corrections.models.corpus import CorpusEntry, CorpusImport, RejectedLine
from corrections.models.courses import Assignment, Course, Enrolment
from corrections.models.diaries import LONGEST_DIARY, Diary, Revision
from corrections.models.jobs import Job, Queue, Worker
from corrections.models.learning import Draft, Question, Uptake
from corrections.models.reviews import Correction, Feedback, Remark, Step, Summary
from corrections.models.versions import ComparedSentence, ModelVersion

__all__ = [
    "LONGEST_DIARY",
    "ApiToken",
    "Assignment",
    "Attempt",
    "ComparedSentence",
    "CorpusEntry",
    "CorpusImport",
    "Correction",
    "Course",
    "Diary",
    "Draft",
    "Enrolment",
    "Feedback",
    "Job",
    "ModelVersion",
    "OneTimeLink",
    "Question",
    "Queue",
    "RejectedLine",
    "Remark",
    "Revision",
    "Role",
    "Step",
    "Summary",
    "TextCheck",
    "Uptake",
    "User",
    "Worker",
]
