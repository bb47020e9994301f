from corrections.models.accounts import Attempt, OneTimeLink, Role, User
from corrections.models.api import ApiToken, TextCheck
from corrections.models.courses import Assignment, Course, Enrolment
from corrections.models.diaries import LONGEST_DIARY, Diary, Revision
from corrections.models.jobs import Job, Queue, Worker
from corrections.models.learning import Draft, Question, Uptake
from corrections.models.reviews import Correction, Feedback, Remark, Step, Summary

__all__ = [
    "LONGEST_DIARY",
    "ApiToken",
    "Assignment",
    "Attempt",
    "Correction",
    "Course",
    "Diary",
    "Draft",
    "Enrolment",
    "Feedback",
    "Job",
    "OneTimeLink",
    "Question",
    "Queue",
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
