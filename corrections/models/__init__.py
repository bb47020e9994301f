from corrections.models.accounts import OneTimeLink, Role, User
from corrections.models.courses import Assignment, Course, Enrolment
from corrections.models.diaries import LONGEST_DIARY, Diary, Revision
from corrections.models.jobs import Job, Queue, Worker
from corrections.models.reviews import Correction, Feedback, Remark, Summary

__all__ = [
    "LONGEST_DIARY",
    "Assignment",
    "Correction",
    "Course",
    "Diary",
    "Enrolment",
    "Feedback",
    "Job",
    "OneTimeLink",
    "Queue",
    "Remark",
    "Revision",
    "Role",
    "Summary",
    "User",
    "Worker",
]
