import pkgutil
from importlib import import_module


def import_job_kinds() -> None:
    """A kind of job is known once its module has been imported."""
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        import_module(module.name)
