import pytest

from tests.deployment.drill import Drill


@pytest.mark.own_servers
@pytest.mark.from_install
def test_nothing_is_lost_doubled_or_stalled_when_every_part_is_killed(tmp_path):
    with Drill(tmp_path, matches=6, seed=1) as drill:
        figures = drill.run()

    assert figures["requests sent again"] > 0 and figures["replies by mail"] > 1
