"""Another checkout's White Whale expert, which plays from a process of its own."""

import contextlib
import json
import os
import subprocess
import sys
from random import Random


@contextlib.contextmanager
def expert_of(checkout):
    """Yield a bot that passes each decision to the checkout's expert."""
    with subprocess.Popen(
        # With -P, the child imports nothing from beside this file.
        [sys.executable, "-P", __file__],
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as child:

        def choose(view, seat, legal, random):
            print(json.dumps([view, seat, legal, random.random()]), file=child.stdin, flush=True)
            return child.stdout.readline().strip()

        yield choose


if __name__ == "__main__":
    from games.titles import TITLES

    bots = TITLES["white-whale"].bots
    expert = getattr(bots, "levels", bots)["expert"]
    for line in sys.stdin:
        *decision, seed = json.loads(line)
        print(expert(*decision, Random(seed)), flush=True)
