"""The folder that holds the embedded database, the secret key and the broker's files."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from games.common.atomic_files import atomic_write

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


def home_folder() -> Path:
    """Find the folder, and make it if need be. Only its owner may read a new one."""
    given = os.environ.get("SPYHOP_HOME", "").strip()
    try:
        home = Path(given).expanduser() if given else user_data_path("spyhop", appauthor=False)
    except RuntimeError as error:
        raise ImproperlyConfigured(f"SPYHOP_HOME must be a folder. {error}") from error
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home.resolve()


def secret_key(home: Path) -> str:
    """This site's key, made on first use."""
    path = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            save_secret_key(home, secrets.token_urlsafe(48))
        return path.read_text(encoding="utf-8").strip()


def save_secret_key(home: Path, key: str) -> None:
    """Write the key to a file that only its owner can read."""
    with atomic_write(home / "secret-key", mode=0o600) as file:
        file.write(key.encode())


def remember_address(home: Path, address: str) -> None:
    """Note where the service is being served, for commands that print links."""
    # Only if it has changed, so that the service can start on a full disk.
    if address != last_address(home):
        with atomic_write(home / "address") as file:
            file.write(address.encode())


def last_address(home: Path) -> str:
    """Where the service was last served."""
    path = home / "address"
    return path.read_text().strip() if path.exists() else DEFAULT_ADDRESS
