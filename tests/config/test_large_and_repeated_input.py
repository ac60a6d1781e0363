import subprocess
import sys

import pytest

from config.cli import main
from tests.service import SPYHOP


@pytest.mark.parametrize(
    ("flag", "first", "second"),
    [
        ("--sweep", "hit_points=8..9", "radius=4,5"),
        ("--options", '{"hit_points": 8}', '{"radius": 4}'),
        ("--chart", "a.svg", "b.svg"),
        ("--seats", "casual", "random"),
    ],
)
def test_simulate_refuses_a_second_flag_that_would_replace_the_first(capsys, flag, first, second):
    with pytest.raises(SystemExit):
        main(["simulate", "white-whale", flag, first, flag, second, "--seats", "casual"])

    assert f"{flag} can be given only once." in capsys.readouterr().err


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
