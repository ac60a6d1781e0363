"""Measurements. Their figures and methods are in docs/benchmarks.md."""

import os

# The bots' matrices are small, so more threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
