from tests.games.tournaments.unattended import run_with_a_crash
from tests.service import Service


def test_a_bot_tournament_of_each_format_finishes_though_its_workers_are_killed(tmp_path):
    with Service(tmp_path, is_migrated=True) as site:
        assert run_with_a_crash(site.start(), "free-willy", 7, rounds=2, seconds=180) == 4 + 4 + 3
        assert "Traceback" not in site.log
