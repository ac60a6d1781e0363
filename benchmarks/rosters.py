"""The CPU time and peak memory of `spyhop roster` on costly files. It needs Linux.

python -m benchmarks.rosters [WORD ...]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.games.tournaments.roster.costly_files import COSTLY, members, xlsx

# The limits keep a reader that has gone wrong from taking the machine down. A new process
# inherits the peak memory of its parent, so the figures come from a small one in between.
LIMITED = ("sh", "-c", 'ulimit -v 3000000; exec timeout 60 "$@"', "sh", sys.executable, "-c")
MEASURE = """
import json, resource, subprocess, sys
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([done.stdout, done.stderr, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024]))
"""
MANAGE = Path(__file__).parents[1] / "manage.py"


def measure(name, data, path):
    path.write_bytes(data)
    command = [*LIMITED, MEASURE, sys.executable, MANAGE, "roster", path]
    printed, errors, seconds, megabytes = json.loads(subprocess.check_output(command))
    outcome = f"read {len(json.loads(printed))}" if printed else errors.strip()[:70]
    print(f"{name:44} {len(data) / 1024:5.0f} KB {seconds:5.2f} s {megabytes:4.0f} MB  {outcome}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "roster"
        measure("30 entrants, for comparison", xlsx(members()), path)
        for name, (make, _) in COSTLY.items():
            if all(word in name for word in sys.argv[1:]):
                measure(name, make(), path)


if __name__ == "__main__":
    main()
