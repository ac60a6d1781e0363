"""Bot tournaments on a real service, with its workers killed on the way."""

import psutil

from tests.service import eventually

FORMATS = ("swiss", "league", "knockout")


def run_with_a_crash(site, game, entrants, rounds, seconds):
    """Play one of each format to its end, check each, and count their matches."""
    api, routes = site.client(site.add_player(None, "--organiser")[2]), {}
    for kind in FORMATS:
        body = {"name": kind, "game": game, "format": kind, "rounds": rounds, "auto_advance": True}
        made = api.post("tournaments/", json=body | {"entrants": ["bot:casual"] * entrants})
        routes[kind] = f"tournaments/{made.raise_for_status().json()['id']}/"
        api.post(routes[kind] + "start/").raise_for_status()

    def statuses():
        return {api.get(route).json()["status"] for route in routes.values()}

    eventually(lambda: api.get("matches/?status=finished").json()["results"], seconds)
    assert "running" in statuses()
    for child in psutil.Process(site.process.pid).children():
        if "web" not in child.cmdline():
            child.kill()
    eventually(lambda: statuses() == {"finished"}, seconds)

    matches = [match for kind in FORMATS for match in _checked(api, routes[kind], kind, rounds)]
    listed, page = [], "matches/"
    while page:
        found = api.get(page).json()
        listed, page = [*listed, *(match["id"] for match in found["results"])], found["next"]
    assert sorted(listed) == sorted(matches)
    assert site.run("rebuild", "--check").returncode == 0
    return len(matches)


def _checked(api, route, kind, planned):
    rounds, standings = (
        api.get(route + name).json()["results"] for name in ("rounds/", "standings/")
    )
    tables = [table for one in rounds for table in one["tables"]]
    assert [one["number"] for one in rounds] == list(range(1, len(rounds) + 1))
    assert len(rounds[-1]["bracket"]) == 1 if kind == "knockout" else len(rounds) == planned
    for row in standings:
        own = [
            t["points"][t["entrants"].index(row["entrant"])]
            for t in tables
            if row["entrant"] in t["entrants"]
        ]
        assert (row["points"], row["played"]) == (sum(own), len(own))
        assert kind == "knockout" or row["played"] == planned
    return [table["match"] for table in tables]
