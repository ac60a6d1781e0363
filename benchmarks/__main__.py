"""Measure every figure of speed in one run. It needs PostgreSQL, Redis, Node.js 20 and npm.

DATABASE_URL=postgres://... REDIS_URL=redis://... python -m benchmarks [PART ...]
"""

import argparse
import os
from importlib import import_module

PARTS = ("moves", "growth", "engine", "streams", "embedded", "neighbours")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
parser.add_argument("--clients", type=int, default=16)
parser.add_argument("--seconds", type=float, default=4)
parser.add_argument("--repeats", type=int, default=2)
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"There is no part {unknown.pop()}.")
if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
    parser.error("Set DATABASE_URL and REDIS_URL. Scratch databases are made there and dropped.")
for part in arguments.parts or PARTS:
    import_module(f"benchmarks.{part}").measure(arguments)
