"""How many examples a fuzzer sends to the service."""

import os

# PostgreSQL refuses values that SQLite takes, such as a NUL, so its run is the longer one.
THINNING = 1 if os.environ.get("DATABASE_URL") else 3
