from typing import Any

from corrections.models import User


def personal_data(user: User) -> dict[str, Any]:
    return {"username": user.username}
