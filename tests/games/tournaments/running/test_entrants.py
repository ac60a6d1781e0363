"""Entrants' names, and what the organiser can do to an entry."""

import importlib
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from accounts.names import closest_name, validate_name
from games.engine.refusals import Missing, Refusal
from games.tournaments.models import Entrant
from games.tournaments.running import drafts, entrant_names, entries, lifecycle, removing
from games.tournaments.running.candidates import Candidate, read_candidates
from games.web import personal_data
from tests.factories import PlayerFactory
from tests.games.tournaments.conftest import fresh, work
from tests.games.tournaments.roster.costly_files import members, row, xlsx
from tests.games.tournaments.test_outlets import desk, signed_in


def enter(cup, *names):
    first = cup.row.entrants.count()
    people = [Candidate(name, f"p{n}@x.org") for n, name in enumerate(names, start=first)]
    return list(entries.enter(cup.row, people, cup.by))


def announce(cup):
    lifecycle.announce(cup.row, cup.by)
    work()


def playing_as(cup):
    return dict(cup.row.entrants.values_list("name", "player__username"))


def press(cup, action, query="", **form):
    client, page = signed_in(cup.by), desk(cup, "entrants") + query
    form |= {"do": action} | fresh(cup.row)
    return client.post(page, form, follow=True)


def trail(cup):
    return [line.text for line in signed_in(cup.by).get(desk(cup, "trail")).context["lines"]]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Zoë O\u2019Neil-Núñez", "Zoë O'Neil-Núñez"),
        ('Robert "Bob" Lee', "Robert Bob Lee"),
        ("Ann/Bo", "Ann - Bo"),
        ("🐋 Ann!", "Ann"),
        ("(Ann)", "Ann"),
        ("李、明", "李 明"),
        ("Open", "Player Open"),
        ("Former player 3", "Player Former player 3"),
        ("A" * 39 + " Lee", "A" * 39),
    ],
)
def test_any_name_has_a_close_one_that_a_player_can_have(text, name):
    assert closest_name(text) == name
    validate_name(name)


def test_entrants_sit_at_the_table_under_their_own_names(event):
    enter(cup := event(0), "Reed, Tom", "Ann (captain)", "Bo & Cy", "")

    seats = cup.org.read({"id": cup.start().unfinished()[0].match_id})["seats"]

    assert {one["player"] for one in seats} == {
        "Reed Tom",
        "Ann - captain",
        "Bo and Cy",
        "Entrant 4",
    }


def test_namesakes_are_told_apart_in_every_outlet_and_by_no_address(event, post):
    PlayerFactory(username="Sam Lee")
    enter(cup := event(0, format="knockout"), "Sam Lee", "Sam Lee", "Bo")
    cup.start()

    # The first must not take the second's name at the table, though a stranger has theirs.
    assert playing_as(cup) == {"Sam Lee": "Sam Lee 3", "Sam Lee 2": "Sam Lee 2", "Bo": "Bo"}
    told = " ".join(" ".join(one.text.split()) for one in post.collect() if one.to == "p2@x.org")
    assert "Sam Lee (who plays as Sam Lee 3)" in told and "Sam Lee 2" in told
    page, api = f"/tournaments/{cup.row.pk}/", f"/api/v1/{cup.route}"
    for path in (page, page + "standings.csv", api, api + "rounds/", api + "standings/"):
        assert "Sam Lee 2" in (text := Client().get(path).text) and "x.org" not in text
    assert ">Sam Lee 2</option>" in signed_in(cup.by).get(desk(cup, "rulings")).text


def test_namesakes_keep_the_names_that_they_play_under(event):
    accounts = [PlayerFactory(username=name) for name in ("Sam Lee 3", "Sam Lee")]
    people = ["SAM LEE <new@x.org>", *(f"Sam Lee <{one.email}>" for one in accounts)]

    added = entries.enter((cup := event(0)).row, read_candidates(people), cup.by)

    assert [one.name for one in added] == ["SAM LEE 2", "Sam Lee 3", "Sam Lee"]


def test_an_address_never_becomes_a_name(db):
    assert read_candidates(['"ann@x.org" <ann@x.org>']) == [Candidate("", "ann@x.org")]


def test_namesakes_that_an_earlier_release_stored_are_numbered(event):
    cups = event(3), event(1)
    Entrant.objects.update(name="Sam Lee")
    migration = importlib.import_module("games.tournaments.migrations.0007_number_namesakes")

    migration.number_namesakes(apps, SimpleNamespace(connection=connection))

    assert [list(playing_as(cup)) for cup in cups] == [
        ["Sam Lee", "Sam Lee 2", "Sam Lee 3"],
        ["Sam Lee"],
    ]


def test_a_correction_renames_only_an_account_that_the_entry_made_and_nobody_signed_in_to(event):
    [member] = (cup := event(1, round_count=1)).entrants
    by_mail, on_the_site = enter(cup, "Anne", "Beau")
    cup.start().settle()
    cup.advance()
    signed_in(Entrant.objects.get(pk=on_the_site.pk).player)

    for entrant, name in ((member, "Cy"), (by_mail, " Ann  Lee "), (on_the_site, "Bo")):
        press(cup, f"rename {entrant.pk}", name=name)

    assert playing_as(cup) == {"Cy": member.name, "Ann Lee": "Ann Lee", "Bo": "Beau"}
    assert cup.standing(by_mail)["name"] == "Ann Lee"
    assert trail(cup)[0] == "Corrected the name of Bo."


@pytest.mark.parametrize(
    ("name", "why"),
    [(" ", "needs a name"), ("BO", "Another entrant"), ("a@x.org", "public"), ("a" * 101, "100")],
)
def test_a_bad_correction_is_refused_and_stays_in_its_box(event, name, why):
    ann, _ = enter(cup := event(0), "Ann", "Bo")

    page = press(cup, f"rename {ann.pk}", f"?rename={ann.pk}", name=name).text

    assert why in page and f'value="{name}"' in page and list(playing_as(cup)) == ["Ann", "Bo"]


def test_removal_discards_the_draft_tells_the_entrant_and_leaves_the_trail_whole(event, post):
    [gran] = enter(cup := event(3), "Gran")
    announce(cup)
    [invitation] = [one for one in post.collect() if one.to == gran.address]
    drafts.draw(cup.row, cup.by)

    answer = press(cup, f"remove {gran.pk}")

    assert "draw again" in answer.text and not cup.row.rounds.exists()
    assert post.one().headline == "The organiser has removed you from the tournament: Cup."
    assert "not entered" in post.answer(invitation, "join").text
    assert {"Removed Gran, and discarded the draft.", "Entered Gran."} <= set(trail(cup))
    with pytest.raises(Missing):
        entries.confirm(gran, cup.by)
    assert [one.name for one in enter(cup, "Gran")] == ["Gran"]


def test_someone_removed_before_their_invitation_goes_hears_nothing(event, post):
    [gran] = enter(cup := event(0), "Gran")
    announce(cup)

    removing.remove(gran, cup.by)

    assert post.collect() == []


def test_nobody_is_removed_after_the_start(event):
    cup = event(3).start()

    with pytest.raises(Refusal, match="has begun"):
        removing.remove(cup.entrants[0], cup.by)


def test_a_deleted_account_leaves_no_name_and_cannot_be_given_one(event):
    cup = event(2)
    removing.remove(cup.entrants[0], cup.by)
    [listed] = personal_data.export_data(cup.players[0])["removed_from_tournaments"]
    assert listed["name"] == cup.entrants[0].name

    for player in cup.players:
        personal_data.delete(player)

    assert f"Removed Former player {cup.players[0].pk}." in trail(cup)
    with pytest.raises(Refusal, match="closed"):
        entrant_names.rename(cup.entrants[1], "Ann", cup.by)


def test_an_entrant_is_told_when_the_organiser_withdraws_them_or_brings_them_back(event, post):
    cup = event(4).start()
    entrant, other = cup.entrants[:2]
    post.collect()

    def told():
        return [(one.to, one.headline) for one in post.collect() if "organiser" in one.headline]

    entries.leave(cup.row, other.player)
    assert told() == []
    for act, words in (
        (entries.withdraw, "withdrawn you from"),
        (entries.confirm, "brought you back into"),
    ):
        for _ in range(2):
            act(entrant, cup.by)
        assert told() == [(entrant.player.email, f"The organiser has {words} the tournament: Cup.")]


@pytest.mark.parametrize(
    ("terms", "has_more"),
    [
        ({"round_count": 2}, True),
        ({"round_count": 1}, False),
        ({"format": "league", "round_count": 2}, False),
        ({"format": "knockout"}, False),
    ],
)
def test_whoever_comes_back_is_told_if_they_have_nothing_to_play(event, post, terms, has_more):
    cup = event(4, **terms).start()
    player, page = cup.players[0], f"/tournaments/{cup.row.pk}/"
    [begun] = [one for one in post.collect() if one.to == player.email and "begun" in one.headline]
    assert "You are in." in signed_in(player).post(page, follow=True).text

    entries.leave(cup.row, player)
    on_the_page = signed_in(player).post(page, follow=True).text
    entries.leave(cup.row, player)
    post.collect()

    for text in (on_the_page, post.answer(begun, "join").headline):
        assert ("You are in" in text, "nothing left to play" in text) == (has_more, not has_more)


def test_only_those_who_go_on_in_a_knockout_are_told_that_they_are_in(event):
    cup = event(8, format="knockout", game="free-willy").start()
    seats = cup.unfinished()[0].seats
    cup.settle()

    for number, words in ((seats[0], "You are in."), (seats[-1], "goes on with others")):
        entries.leave(cup.row, player := cup.results.entrants[number].player)
        assert words in signed_in(player).post(f"/tournaments/{cup.row.pk}/", follow=True).text


def test_the_preview_lets_the_organiser_choose_another_sheet_and_column(event):
    cup = event(0)
    clubs = row("Email", "Club") + row("a@x.org", "Orcas") + row("b@x.org", "Orcas")
    client, file = signed_in(cup.by), SimpleUploadedFile("club.xlsx", xlsx(members(1001), clubs))

    def preview(**form):
        return client.post(desk(cup, "import"), form | {"preview": ""})

    refused = preview(file=file)
    assert "the most is 1,000" in refused.text and '<option value="Sheet2">' in refused.text
    form = {"kept_file": refused.context["kept_file"], "sheet": "Sheet2", "names": "B"}
    assert "No column was taken for names." in preview(**form, shown_sheet="").text
    shown = preview(**form, shown_sheet="Sheet2").context["preview"]
    client.post(
        desk(cup, "import"), fresh(cup.row) | {"do": "import", "roster": shown.signed_roster}
    )

    assert [line.name for line in shown.lines] == list(playing_as(cup)) == ["Orcas", "Orcas 2"]
