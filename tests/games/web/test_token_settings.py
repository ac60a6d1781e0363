"""Making and listing tokens on the settings page."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.credentials import issue_token
from accounts.models import Token
from accounts.rights import Rights
from accounts.scopes import Scope
from games.common.limits import MAX_TOKENS
from tests.factories import MatchFactory


@pytest.fixture
def browser(ana):
    client = Client()
    client.force_login(ana.player)
    return client


def words_of(page):
    return " ".join(strip_tags(page.text).split())


def test_a_token_is_made_with_limits_and_listed_in_plain_words(days, ana, ben, browser):
    match = MatchFactory(players=[ana.player, ben.player])
    assert f"Only Free Willy: ana and ben ({match.id})" in words_of(browser.get("/settings/"))
    form = {"label": "Tablet", "scopes": ["play"], "match": match.id, "lifetime": "7"}

    page = browser.post("/settings/", form)

    end = timezone.now() + timedelta(days=7)
    assert Token.objects.get(label="Tablet").rights == Rights(Scope.PLAY, match.id, end)
    assert (
        f"Tablet It can play and talk for you, in match {match.id} only. "
        "It expires on 11 Jan 2027, 12:00 UTC. Made on 4 Jan 2027. No use has been seen."
    ) in words_of(page)
    assert "It can do all that you can. It never expires." in words_of(page)
    bearer = {"Authorization": "Bearer " + re.search(r"spy_\w+", page.text)[0]}
    assert Client().get("/api/v1/inbox/", headers=bearer).status_code == 200
    assert "Last used on 4 Jan 2027, at about 12:00 UTC." in words_of(browser.get("/settings/"))
    [_, downloaded] = browser.get("/settings/data.json").json()["tokens"]
    assert (downloaded["scopes"], downloaded["match"]) == (["play"], match.id)


def test_an_expired_token_is_listed_as_such(ana, browser):
    Token.objects.update(expires_at=timezone.now())

    assert "and no longer works" in words_of(browser.get("/settings/"))


@pytest.mark.parametrize(
    ("form", "held", "why"),
    [
        ({"match": "nosuchid"}, 1, "There is no such match"),
        ({"match": "nosuchid", "scopes": ["read", "account"]}, 1, "can only read it and play"),
        ({"lifetime": "2"}, 1, "Select a valid choice"),
        ({}, MAX_TOKENS, "You already have 50 API tokens"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(ana, browser, form, held, why):
    for _ in range(held - 1):
        issue_token(ana.player)

    page = browser.post("/settings/", {"label": "Tablet", "scopes": ["read"]} | form)

    assert why in page.text and 'value="Tablet"' in page.text
    assert re.search(r'value="read"[^>]* checked', page.text)
    assert Token.objects.count() == held
