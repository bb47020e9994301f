from corrections.models.accounts import OneTimeLink, Role, User
from corrections.models.jobs import Job, Queue, Worker

__all__ = ["Job", "OneTimeLink", "Queue", "Role", "User", "Worker"]
