import json
import subprocess
import sys

import pytest

from config.cli import main
from tests.service import SPYHOP


def test_simulate_refuses_a_second_sweep(capsys):
    sweeps = ["--sweep", "hit_points=8..9", "--sweep", "radius=4,5"]
    with pytest.raises(SystemExit):
        main(["simulate", "white-whale", *sweeps, "--seats", "casual"])

    assert "--sweep can be given only once." in capsys.readouterr().err


def test_simulate_takes_the_last_of_any_other_repeated_flag_and_says_so(capsys, tmp_path):
    first = ["--seats", "nobody", "--options", "{no", "--chart", str(tmp_path / "first.svg")]
    last = ["--seats", "random,random", "--options", "{}", "--chart", str(tmp_path / "last.svg")]
    run = ["simulate", "free-willy", "--matches", "1", "--jobs", "1", "--json"]

    assert main([*run, *first, *last]) == 0

    printed = capsys.readouterr()
    assert json.loads(printed.out)["matches"] == 1
    assert [line.split()[0] for line in printed.err.splitlines()] == first[::2]
    assert [chart.name for chart in tmp_path.iterdir()] == ["last.svg"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")
@pytest.mark.parametrize(
    ("item", "count", "why"),
    [("[]", 22_000_000, "more than 3,000,000"), ('{"":{}}', 740_000, "not the record of a match")],
)
def test_verify_refuses_a_file_of_tiny_values_within_a_gigabyte(tmp_path, item, count, why):
    import resource

    (tmp_path / "big.json").write_text(f"[{f'{item},' * count}0]")

    done = subprocess.run(
        [*SPYHOP, "verify", tmp_path / "big.json"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)),
        capture_output=True,
        text=True,
    )

    assert (done.returncode, done.stderr.count("\n"), why in done.stderr) == (1, 1, True)
