"""Plays a match of each title through the package that openapi-python-client generates."""

import json
import sys

from spyhop_client import AuthenticatedClient, models
from spyhop_client.api.matches import (
    create_match,
    export_match_thumbnail,
    get_match,
    get_record,
    list_events,
    play_moves,
    resign_match,
    stream_events,
)

url, token, name = sys.argv[1:]
client = AuthenticatedClient(url, token, raise_on_unexpected_status=True)


def pieces(match):
    if isinstance(match, models.FreeWillyMatch):
        assert isinstance(match.options, models.FreeWillyOptions)
        return match.view.pawns
    assert isinstance(match.options, models.WhiteWhaleOptions)
    return match.view.boats


def play(body):
    match = create_match.sync(client=client, body=body)
    while match.status == "active":
        if match.you.legal_moves:
            moves = models.Moves([match.you.legal_moves[0].move], decision=match.you.decision)
            match = play_moves.sync(match.id, client=client, body=moves)
        else:
            list_events.sync(match.id, client=client, after=match.version, wait=10)
            match = get_match.sync(match.id, client=client)
    events = get_record.sync(match.id, client=client).events
    late = resign_match.sync(match.id, client=client)
    assert isinstance(late, models.ConflictError)
    assert stream_events.sync(match.id, client=client).startswith("id: 1\n")
    return {
        "id": match.id,
        "moves": [event.data.move for event in events if isinstance(event, models.MovePlayed)],
        "pieces": len(pieces(get_match.sync(match.id, client=client))),
        "refusal": late.code,
    }


race = models.FreeWillyNewMatch("free-willy", [name, "bot:random"])
hunt = models.WhiteWhaleNewMatch(
    "white-whale",
    [name, "bot:random", "bot:random"],
    options=models.WhiteWhaleChosenOptions(round_limit=6),
)
played = [play(race), play(hunt)]
picture = export_match_thumbnail.sync(played[0]["id"], client=client)
assert picture.payload.read(4) == b"\x89PNG"
print(json.dumps(played))
