"""All that is stored has a lifetime or a cap, unless a match rests on it."""

import os
from pathlib import Path

from django.apps import apps
from django.contrib.sessions.models import Session

from accounts.credentials import issue_sign_in_link
from accounts.models import Holiday, Player, SignInLink
from accounts.players import add_guest
from exports import hosted_pictures
from exports.models import Picture
from games.common.housekeeping import run_housekeeping
from games.mail import suppression
from games.mail.models import Letter, Suppression, Thread
from games.matches.models import Event, Message
from games.tournaments.models import Tournament
from tests.factories import MatchFactory, PlayerFactory
from tests.games.mail.conftest import post  # noqa: F401
from tests.passing_time import DAY, START


def test_the_manual_accounts_for_every_table():
    manual = (Path(__file__).parents[3] / "docs/limits.md").read_text(encoding="utf-8")
    ours = [
        m
        for m in apps.get_models()
        if m.__module__.split(".")[0] in ("accounts", "exports", "games")
    ]

    assert len(ours) > 20
    assert [model.__name__ for model in ours if f"`{model.__name__}`" not in manual] == []


def test_each_thing_goes_when_its_time_is_up_and_no_sooner(post, days, settings, client, ana, ben):  # noqa: F811
    match = MatchFactory(players=[ana.player, ben.player])
    ana.post(f"matches/{match.id}/talk/", {"text": "Hello"}, 201)
    post.collect()
    ana.act(match, "resign")
    ana.put("me/holiday/", {"days": 1})
    client.force_login(ana.player)
    issue_sign_in_link(ana.player)
    idle = [add_guest().pk, PlayerFactory(address__verified=False).pk]
    guest, bystander = add_guest(), PlayerFactory()
    MatchFactory(players=[guest, "bot:random"])
    Tournament.objects.create(name="Never begun", game="free-willy", organiser=ana.player)
    suppression.refuse_invitations("gran@example.org")
    Picture.objects.create(source="s", digest="d", content=b"", used_on=START.date())
    (outbox := settings.SPYHOP_HOME / "outbox").mkdir(exist_ok=True)
    (mail := outbox / "old.eml").touch()
    os.utime(mail, (START.timestamp(),) * 2)
    lifetimes = [
        (7, mail.exists, SignInLink.objects.exists),
        (30, Player.objects.filter(pk__in=idle).exists),
        (90, Thread.objects.exists, Letter.objects.exists),
        (365, Session.objects.exists, Message.objects.exists, Tournament.objects.exists),
        (367, Holiday.objects.exists),
        (3 * 365, Picture.objects.exists),
        (5 * 365, Suppression.objects.exists),
    ]
    events, day = Event.objects.count(), 0

    for last_day, *checks in lifetimes:
        for when, is_kept in ((last_day - 1, True), (last_day + 1, False)):
            days.skip((when - day) * DAY)
            day = when
            run_housekeeping()
            assert [check() for check in checks] == [is_kept] * len(checks), when

    assert Player.objects.filter(pk__in=[guest.pk, bystander.pk]).count() == 2
    assert Event.objects.count() == events


def test_beyond_their_cap_the_pictures_that_were_used_longest_ago_go(days, client, monkeypatch):
    monkeypatch.setattr(hosted_pictures, "MOST_PICTURES", 1)
    for name in "ab":
        Picture.objects.create(source=name, digest=name * 32, content=b"", used_on=START.date())
    days.skip(DAY)
    client.get(f"/pictures/{'b' * 32}.png")

    run_housekeeping()

    assert Picture.objects.get().source == "b"
