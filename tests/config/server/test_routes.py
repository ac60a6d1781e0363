"""Every route, as people who have no business there: nothing private, and nothing changed."""

import itertools
import re
from datetime import date

import pytest
from django.apps import apps
from django.test import Client
from django.urls import URLPattern, get_resolver

from accounts.credentials import issue_token
from accounts.players import update
from games.mail.models import ReplyToken
from games.matches.play import planning, talk
from games.matches.store import event_store
from games.tournaments.jobs import runner
from games.tournaments.models import Tournament
from games.tournaments.running import drafts, entries, lifecycle, rulings
from games.tournaments.running.entries import Candidate
from tests.factories import MatchFactory, PlayerFactory
from tests.games.mail.conftest import post  # noqa: F401

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>|\(\?P<(\w+)>[^)]*\)")
# These are about the caller alone, or make something of their own.
ONES_OWN = re.compile(r"/(api/v1/me|settings|accounts|games/[^/]+/(play|new)|admin/logout)/")


def routes(patterns, prefix=""):
    for one in patterns:
        path = prefix + str(one.pattern).lstrip("^").removesuffix("$").replace("\\", "")
        yield from [f"/{path}"] if isinstance(one, URLPattern) else routes(one.url_patterns, path)


@pytest.fixture
def world(post, ana, ben, cy):  # noqa: F811
    """The values that routes can name, and the texts that are private."""
    people, organiser = [ana.player, ben.player, cy.player], PlayerFactory(is_organiser=True)
    update(ana.player, birth_date=date(1961, 7, 23))
    hunt = MatchFactory(game="white-whale", players=people)
    ana.move(hunt, "start a1")
    planning.send_ahead(hunt.id, cy.player, ["move i9", "end"])
    said = talk.say(hunt.id, ben.player, text="team-secret", channel="team")
    private = ana.create(["ana", "open", "invitee@example.org"], visibility="private")
    talk.say(private["id"], ana.player, text="private-talk", channel="table")
    cups = [
        Tournament.objects.create(name=n, game="free-willy", organiser=organiser)
        for n in ("Cup", "Unannounced")
    ]
    for cup in cups:
        entries.enter(cup, [Candidate(n, f"{n}@roster.test") for n in "xy"], organiser)
        drafts.draw(cup, organiser)
    lifecycle.start(cups[0], organiser)
    runner.complete(cups[0])
    rulings.disqualify(cups[0].entrants.first(), "ruling-reason", organiser)
    post.answer(next(one for one in post.collect() if one.to == ben.player.email), "say hi")
    token = issue_token(ana.player, "label-of-ana")[0]
    ids = [hunt.id, private["id"], *(cup.pk for cup in cups)]
    values = {
        "id": [*ids, token.pk],
        "object_id": [*ids, ana.player.pk],
        "number": ids[2:],
        "slug": ["white-whale"],
        "name": ["ana"],
        "message": [said.id],
        "action": [
            "move",
            "ahead",
            "resign",
            "cancel",
            "decline",
            "say",
            "unsay",
            "rematch",
            "hint",
        ],
    }
    secrets = [
        *("team-secret", "private-talk", "label-of-ana", "ruling-reason", "Unannounced"),
        *("1961-07", "move i9", "@roster.test", "invitee@", private["invitation"], ana.token),
        *(one.email for one in (*people, organiser)),
        *(event_store.read(match_id).secret.hex() for match_id in ids[:2]),
        *ReplyToken.objects.values_list("token", flat=True),
    ]
    return values, secrets, private["id"]


def everything_of_others():
    kept = ("matches", "tournaments", "mail")
    return {
        m: list(m.objects.values_list()) for m in apps.get_models() if m._meta.app_label in kept
    }


def walk(client, values):
    """Each address, with its answers to each method."""
    for route in routes(get_resolver().url_patterns):
        names = [a or b for a, b in PARAMETER.findall(route)]
        # Drawing takes seconds, and these are made from the same view as the save.
        if re.search(r"pdf|ttsmod|png|thumbnail|preview|/games/.*(exports|save)", route):
            continue
        # It reads nothing that is stored, and its examples hold moves like ours.
        if route == "/api/v1/schema/":
            continue
        for chosen in itertools.product(*(values.get(name, ["1"]) for name in names)):
            filling = iter(chosen)
            path = PARAMETER.sub(lambda _, filling=filling: str(next(filling)), route)
            yield path, client.get(path)
            form = {"moves": "end", "text": "Hi", "do": "finish", "message": values["message"][0]}
            if not ONES_OWN.match(path):
                if path.startswith("/api/"):
                    yield from (
                        (path, client.generic(verb, path, "{}"))
                        for verb in ("POST", "PUT", "DELETE")
                    )
                else:
                    yield path, client.post(path, form)


@pytest.mark.slow
@pytest.mark.parametrize("role", ["stranger", "player", "organiser"])
@pytest.mark.any_database
def test_an_outsider_gets_nothing_private_and_changes_nothing(world, role):
    values, secrets, private = world
    client = Client()
    if role != "stranger":
        outsider = PlayerFactory(is_organiser=role == "organiser")
        client = Client(headers={"Authorization": f"Bearer {issue_token(outsider)[1]}"})
        client.force_login(outsider)
    before, shown = everything_of_others(), 0

    for path, answer in walk(client, values):
        text = answer.getvalue().decode(errors="replace")
        assert answer.status_code < 500, path
        assert [secret for secret in secrets if secret in text] == [], path
        # The admin repeats an id that it was asked for and could not find.
        assert private not in text or answer.status_code != 200 or "/admin/" in path, path
        assert '"hand":[' not in text, path
        shown += answer.status_code == 200

    assert shown > 30
    assert everything_of_others() == before


def test_the_walk_would_find_them_for_those_who_may_see(world, ben):
    values, _, _ = world
    ben.client.force_login(ben.player)
    pages = (f"/api/v1/matches/{values['id'][0]}/{tail}" for tail in ("", "talk/"))

    text = "".join(ben.client.get(path).text for path in pages)

    assert '"hand":[' in text and "team-secret" in text
