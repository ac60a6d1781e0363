"""Packages that only an optional extra installs."""

from importlib.util import find_spec

from django.core.exceptions import ImproperlyConfigured


def require_package(package: str, extra: str, *, needed_by: str) -> None:
    """Raise `ImproperlyConfigured`, saying what to install, if a package is missing."""
    if find_spec(package) is None:
        raise ImproperlyConfigured(
            f"{needed_by} needs the package {package}. In Spyhop's source folder, run "
            f"pip install '.[{extra}]'; with Docker, build with SPYHOP_EXTRAS={extra}."
        )
