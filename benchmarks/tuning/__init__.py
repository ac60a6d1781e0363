"""Tuning the White Whale expert's judgement by self-play: python -m benchmarks.tuning"""

import os

# The matrices are small, so more threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
