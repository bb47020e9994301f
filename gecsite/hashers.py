from django.contrib.auth.hashers import Argon2PasswordHasher


class ClassroomHasher(Argon2PasswordHasher):
    """Argon2id at OWASP's recommended cost. Django's default would stall the site when a whole class signs in."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
