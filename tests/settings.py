"""The service's settings, in a home that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["SPYHOP_HOME"] = tempfile.mkdtemp(prefix="spyhop-tests-")
atexit.register(shutil.rmtree, os.environ["SPYHOP_HOME"], ignore_errors=True)
for name in list(os.environ):
    if name.startswith(("SPYHOP_", "ANYMAIL_", "EMAIL_URL")) and name != "SPYHOP_HOME":
        del os.environ[name]
# As `lazy_import` has it, but tests import numpy sooner. Its spare threads spin while they wait.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, SPYHOP_HOME  # noqa: E402

REDIS_PREFIX = f"spyhop:{SPYHOP_HOME}:"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each new test client would list every static file.
WHITENOISE_AUTOREFRESH = True
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in use: racing threads need connections of their own.
    DATABASES["default"]["TEST"] = {"NAME": str(SPYHOP_HOME / "test.sqlite3")}
    # No test in this process loses power, so none need wait for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
