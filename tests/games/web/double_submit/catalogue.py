"""Every form of the site, with the steps that lead up to pressing it."""

import re
from datetime import timedelta
from functools import cached_property

from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.credentials import issue_sign_in_link, issue_token
from games.mail import suppression
from games.mail.models import Thread
from games.mail.unsubscribing import unsubscribe_link
from games.matches.clocks import holidays
from games.matches.play import moving, planning, rematching, seating, talk
from games.members import inviting
from games.members.models import SiteInvitation
from games.moderation import blocks, reports, suspensions
from games.notices.webhooks.models import Webhook
from games.titles import TITLES
from games.tournaments.running import drafts, editing, entries, lifecycle, rulings
from games.variants.saving import save_variant
from tests.api import Api
from tests.factories import MatchFactory, PlayerFactory
from tests.games.notices.push.mock_service import Subscription
from tests.games.tournaments.conftest import Event
from tests.games.web.double_submit.forms import Browser

PASSWORD, NEW_PASSWORD = "tall ships at sea", "small boats in port"

# Routes that only show something, by name or else by pattern. The test checks that this is so.
WITHOUT_A_FORM = [
    *("lobby", "profile", "match", "updates", "replay", "analysis", "record", "picture"),
    *("pair", "variants", "variant"),
    *("boxed-exports", "exports", "tournaments", "standings-csv", "ratings", "my-data"),
    *("account_inactive", "account_password_reset_completed", "accounts/reauthenticate/code/.*"),
    r"(games|matches)/<slug:\w+>/(mod.ttsmod|save.json|thumbnail.png|preview.png|kit.pdf)",
    *("laid-out-steps", "manifest", "service-worker", "waiting", "animation", "ascii-font"),
    # Scripts post to these, and tests/games/notices/push/ checks that a repeat is harmless.
    "push-(subscribe|unsubscribe|visit)",
    *(r"\^healthz.*", r"\^readyz.*", "metrics"),
    "admin:(index|search|login|autocomplete|jsi18n|view_on_site|app_list|password_change_done)",
    r"admin:(\w+_history|desk-standings|desk-trail|matches_match_(tts|ttsmod|thumbnail|preview|pdf))",
    # Nobody is permitted these.
    "admin:accounts_player_(add|delete|changelist)",
    "admin:matches_message_(add|change)",
    "admin:accounts_suspension_(delete|changelist)",
    "admin:moderation_report_(add|delete|changelist)",
    "admin:matches_match_(add|change|delete)",
    "admin:mail_(incoming|letter)_(add|change|delete|changelist)",
    "admin:tournaments_tournament_changelist",
    # The admin's redirects.
    *(r"admin/\w+/\w+/<path:object_id>/", r"admin/\(\?P<url>.*"),
]


class Site:
    """People and things, each made when a form first needs it."""

    def __init__(self):
        self.ana, self.ben = PlayerFactory(username="ana"), PlayerFactory(username="ben")
        self.ana.set_password(PASSWORD)
        self.ana.save()
        self.visitor = Browser()

    @cached_property
    def anas(self):
        return Browser(self.ana)

    @cached_property
    def guest(self):
        self.visitor.press("/", "Play a bot now")
        return self.visitor

    @cached_property
    def boss(self):
        player = PlayerFactory(is_staff=True, is_superuser=True)
        player.set_password(PASSWORD)
        player.save()
        return player

    @cached_property
    def bosses(self):
        return Browser(self.boss)

    @cached_property
    def race(self):
        return MatchFactory(players=[self.ana, self.ben])

    @cached_property
    def hunt(self):
        """Ana is the second boat, and waits for the first."""
        whale = PlayerFactory()
        hunt = MatchFactory(game="white-whale", players=[whale, self.ben, self.ana])
        moving.play_moves(hunt.id, whale, moves=["start e5"])
        return hunt

    @cached_property
    def line(self):
        return talk.say(self.race.id, self.ana, text="Ahoy")

    def invitation(self, seat):
        return seating.create_match(self.ben, game="free-willy", seats=["ben", seat])

    @cached_property
    def cup(self):
        return Event(Api(self.boss), 4, game="free-willy", open_signups=True)

    @cached_property
    def draft(self):
        lifecycle.announce(self.cup.row, self.boss)
        drafts.draw(self.cup.row, self.boss)
        return self.cup.row.rounds.get()

    def at_table(self, match, button, **fields):
        return self.anas.fill(f"/matches/{match.id}/", button, **fields)

    def in_settings(self, button, **fields):
        return self.anas.fill("/settings/", button, **fields)

    def at_desk(self, page, button, **fields):
        address = f"/admin/tournaments/tournament/{self.cup.row.pk}/{page}"
        return self.bosses.fill(address, button, **fields)


def mailed_code():
    return re.search(r"(?m)^[A-Z0-9-]{6,}$", mail.outbox[-1].body)[0]


FORMS = {}


def form(route, action=None):
    """Add a form. `action` tells it from the route's others, by the name that its view uses."""

    def add(prepare):
        FORMS[prepare.__name__] = route, action, prepare
        return prepare

    return add


@form("admin:members_siteinvitation_changelist")
def invite_to_the_site(site):
    page = "/admin/members/siteinvitation/"
    return site.bosses.fill(page, "Send invitations", invitees="gran@example.org")


@form("admin:members_siteinvitation_changelist")
def send_an_invitation_again(site):
    invite_to_the_site(site).send()
    return site.bosses.fill("/admin/members/siteinvitation/", "Send again")


@form("admin:members_siteinvitation_changelist")
def revoke_an_invitation(site):
    invite_to_the_site(site).send()
    return site.bosses.fill("/admin/members/siteinvitation/", "Revoke")


@form("site-invitation")
def join_the_site(site):
    inviting.invite(site.boss, {"gran@example.org": "Gran"})
    return site.visitor.fill(f"/invitations/{SiteInvitation.objects.get().key}/", "Join")


@form("play-now")
def play_a_bot(site):
    return site.visitor.fill("/", "Play a bot now")


@form("new-match")
def create_a_match(site):
    return site.anas.fill("/games/free-willy/new/", "Create the match")


@form("new-match")
def create_a_match_as_a_visitor(site):
    return site.visitor.fill("/games/free-willy/new/", "Create the match", name="Gus")


@form("variant-editor")
def save_a_variant_as_a_visitor(site):
    page = "/games/white-whale/variants/new/"
    return site.visitor.fill(page, "Save the variant", variant_name="Ours", name="Gus")


@form("variant-editor")
def have_bots_play_an_unsaved_variant(site):
    return site.anas.fill("/games/white-whale/variants/new/", "Have bots play it", radius=3)


@form("playtest")
def have_bots_play_a_variant(site):
    return site.anas.fill("/games/free-willy/variants/standard/", "Have bots play it")


@form("unlist-variant")
def take_a_variant_off_the_list(site):
    variant = save_variant(site.ana, TITLES["white-whale"], name="Short", options={"radius": 3})
    return site.anas.fill(f"/games/white-whale/variants/{variant.id}/", "Take it off my list")


@form("invitation")
def take_a_seat(site):
    match = site.invitation("open")
    return site.visitor.fill(f"/matches/{match.id}/join/{match.invitation}/", "Take a seat")


@form("join")
def accept_an_invitation(site):
    return site.at_table(site.invitation("ana"), "Accept")


@form("match-action", "decline")
def decline_an_invitation(site):
    return site.at_table(site.invitation("ana"), "Decline")


@form("match-action", "move")
def move_at_a_shared_screen(site):
    match = seating.create_match(site.ana, game="free-willy", seats=["ana", "ana"])
    return site.at_table(match, Api(site.ana).read(match)["you"]["legal_moves"][0]["move"])


@form("match-action", "ahead")
def send_a_turn_ahead(site):
    return site.at_table(site.hunt, "Send ahead", moves="end")


@form("match-action", "ahead")
def take_a_turn_back(site):
    planning.send_ahead(site.hunt.id, site.ana, ["end"])
    return site.at_table(site.hunt, "Take it back")


@form("match-action", "order")
def give_a_standing_order(site):
    return site.at_table(site.hunt, "Save", choice="never")


@form("match-action", "hint")
def ask_for_a_hint(site):
    return site.at_table(MatchFactory(players=[site.ana, "bot:casual"]), "Hint")


@form("match-action", "say")
def say_something(site):
    return site.at_table(site.race, "Send", text="Ahoy")


@form("match-action", "unsay")
def delete_a_line(site):
    return site.at_table(site.race, str(site.line.id))


@form("match-action", "mute")
def mute(site):
    talk.say(site.race.id, site.ben, text="Ahoy")
    return site.at_table(site.race, "Mute")


@form("match-action", "block")
def block_from_talk(site):
    talk.say(site.race.id, site.ben, text="Ahoy")
    return site.at_table(site.race, "Block")


@form("match-action", "report")
def report_a_line(site):
    talk.say(site.race.id, site.ben, text="Ahoy")
    return site.at_table(site.race, "Report")


@form("match-action", "resign")
def resign(site):
    return site.at_table(site.race, "Resign")


@form("match-action", "cancel")
def call_a_match_off(site):
    return site.at_table(site.race, "Call it off")


@form("match-action", "rematch")
def ask_for_a_rematch(site):
    return site.at_table(seating.resign(site.race.id, site.ben), "Rematch")


@form("match-action", "resign")
def resign_one_seat_at_a_shared_screen(site):
    seats, names = ["ana"] * 3, ["Tom", "Gran", "Dot"]
    match = seating.create_match(site.ana, game="free-willy", seats=seats, names=names)
    return site.at_table(match, "Resign for Gran")


@form("match-action", "withdraw-cancel")
def withdraw_a_request_to_call_off(site):
    return site.at_table(seating.cancel(site.race.id, site.ana), "Withdraw")


@form("match-action", "decline-cancel")
def decline_to_call_off(site):
    return site.at_table(seating.cancel(site.race.id, site.ben), "Decline")


@form("match-action", "decline-rematch")
def decline_a_rematch(site):
    rematching.rematch(seating.resign(site.race.id, site.ben).id, site.ben)
    return site.at_table(site.race, "Decline")


@form("join")
def accept_a_rematch_in_the_lobby(site):
    rematching.rematch(seating.resign(site.race.id, site.ben).id, site.ben)
    return site.anas.fill("/", "Accept")


@form("tournament")
def enter_a_tournament(site):
    lifecycle.announce(site.cup.row, site.boss)
    return site.anas.fill(site.cup.row.get_absolute_url(), "Enter this tournament")


@form("tournament")
def leave_a_tournament(site):
    return Browser(site.cup.start().players[0]).fill(site.cup.row.get_absolute_url(), "Withdraw")


@form("settings")
def save_settings(site):
    return site.in_settings("Save", username="Anna")


@form("settings")
def save_mail_settings(site):
    return site.in_settings("Save mail settings", notices="digest")


@form("settings")
def choose_push_only(site):
    return site.in_settings("Save this choice", notify_by="push")


@form("settings")
def save_a_guests_quiet_hours(site):
    Subscription().register(site.guest)
    return site.guest.fill("/settings/", "Save quiet hours", quiet_from="22:00", quiet_until="7:00")


@form("settings")
def send_a_test_push(site):
    Subscription().register(site.anas)
    return site.in_settings("Send a test")


@form("settings")
def forget_a_device(site):
    Subscription().register(site.anas)
    return site.in_settings("Forget")


def _webhook(player, **fields):
    """The guard refuses its address before any look-up, so nothing is ever called."""
    url = "http://127.0.0.1/never-called"
    return Webhook.objects.create(player=player, url=url, format="slack", **fields)


@form("webhooks")
def add_a_webhook(site):
    return site.anas.fill("/settings/webhooks/", "Add", url="https://bot.test/never-called")


@form("webhooks")
def switch_a_webhook_on(site):
    _webhook(site.ana, is_on=False)
    return site.anas.fill("/settings/webhooks/", "Switch on")


@form("webhooks")
def delete_a_webhook(site):
    _webhook(site.ana)
    return site.anas.fill("/settings/webhooks/", "Delete")


@form("webhook-test")
def send_a_test_to_a_webhook(site):
    _webhook(site.ana)
    return site.anas.fill("/settings/webhooks/", "Send a test")


@form("settings")
def switch_mail_on_again(site):
    suppression.stop_mail(site.ana.email, "5.1.1")
    return site.in_settings("Try this address again")


@form("settings")
def go_away(site):
    return site.in_settings("Go away", days="3")


@form("settings")
def come_back(site):
    holidays.go_away(site.ana, 3)
    site.ana.holidays.update(starts_at=timezone.now() - timedelta(days=1))
    return site.in_settings("I am back")


@form("settings")
def make_a_token(site):
    return site.in_settings("Make a token", label="phone")


@form("settings")
def revoke_a_token(site):
    issue_token(site.ana)
    return site.in_settings("Revoke")


@form("settings")
def unmute(site):
    talk.set_muted(site.ana, "ben", is_muted=True)
    return site.in_settings("Unmute")


@form("pairings")
def pair_a_table(site):
    code = Api().post("pairings/")["user_code"]
    return site.anas.fill(f"/matches/{site.race.id}/", "Let this table play my seat", code=code)


@form("pairings")
def revoke_a_pairing(site):
    pair_a_table(site).send()
    return site.anas.fill(f"/matches/{site.race.id}/", "Revoke")


@form("program-settings")
def mark_as_program(site):
    return site.anas.fill("/settings/program/", "Save", is_program="on")


@form("blocks")
def unblock(site):
    blocks.block(site.ana, "ben")
    return site.in_settings("Unblock")


@form("delete-account")
def delete_an_account(site):
    return site.anas.fill("/settings/delete/", "Delete my account", name="ana")


@form("unsubscribe")
def unsubscribe(site):
    thread = Thread.objects.create(match_id=site.race.id, address=site.ana.email)
    return site.visitor.fill(unsubscribe_link(thread, is_invitation=False), "Send me no more")


@form("sign-in-link")
def use_a_sign_in_link(site):
    return site.visitor.fill(issue_sign_in_link(site.ana), "Sign in as")


@form("sign-in-link")
def become_the_first_admin(site):
    return site.visitor.fill(issue_sign_in_link(None), "Sign in as")


@form("account_signup")
def keep_a_guests_account(site):
    fields = {"email": "dot@example.org", "password": PASSWORD}
    return site.guest.fill("/accounts/signup/", "Keep it", **fields)


@form("account_signup")
def sign_up(site):
    fields = {"username": "Dot", "email": "dot@example.org", "password1": PASSWORD}
    return site.visitor.fill("/accounts/signup/", "Sign up", **fields)


@form("account_email_verification_sent")
def confirm_an_address(site):
    return site.visitor.fill(sign_up(site).send(follow=True), "Confirm", code=mailed_code())


@form("account_email_verification_sent")
def type_a_wrong_code(site):
    return site.visitor.fill(sign_up(site).send(follow=True), "Confirm", code="WRONG")


@form("account_email_verification_sent")
def ask_for_a_new_code(site):
    return site.visitor.fill(sign_up(site).send(follow=True), "Request new code")


@form("account_login")
def sign_in(site):
    return site.visitor.fill("/accounts/login/", "Sign in", login="ana", password=PASSWORD)


@form("account_login")
def sign_in_over_a_guest(site):
    return site.guest.fill("/accounts/login/", "Sign in", login="ana", password=PASSWORD)


@form("account_logout")
def sign_out(site):
    return site.anas.fill("/accounts/logout/", "Sign out")


@form("account_logout")
def sign_out_and_forget_the_guests(site):
    sign_in_over_a_guest(site).send()
    return site.visitor.fill("/accounts/logout/", "Sign out and forget")


@form("account_request_login_code")
def ask_for_a_sign_in_code(site):
    return site.visitor.fill("/accounts/login/code/", "", email=site.ana.email)


@form("account_confirm_login_code")
def sign_in_by_code(site):
    asked = ask_for_a_sign_in_code(site).send(follow=True)
    return site.visitor.fill(asked, "Confirm", code=mailed_code())


@form("account_reset_password")
def ask_to_reset_a_password(site):
    return site.visitor.fill("/accounts/password/reset/", "", email=site.ana.email)


@form("account_confirm_password_reset_code")
def type_the_reset_code(site):
    asked = ask_to_reset_a_password(site).send(follow=True)
    return site.visitor.fill(asked, "Confirm", code=mailed_code())


@form("account_complete_password_reset")
def reset_a_password(site):
    choosing = type_the_reset_code(site).send(follow=True)
    return site.visitor.fill(choosing, "", password1=NEW_PASSWORD, password2=NEW_PASSWORD)


@form("account_change_password")
def change_a_password(site):
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    return site.anas.fill("/accounts/password/change/", "", **fields)


@form("account_set_password")
def set_a_first_password(site):
    site.ben.set_unusable_password()
    site.ben.save()
    fields = {"password1": PASSWORD, "password2": PASSWORD}
    return Browser(site.ben).fill("/accounts/password/set/", "", **fields)


@form("account_email")
def change_an_address(site):
    return site.anas.fill("/accounts/email/", "Mail me a code", email="new@example.org")


@form("account_reauthenticate")
def prove_a_password_again(site):
    return site.anas.fill("/accounts/reauthenticate/", "Confirm", password=PASSWORD)


def _signed_in_over_a_guest(site):
    sign_in_over_a_guest(site).send()
    return site.guest


@form("switch-to-guest")
def switch_back_to_a_guest(site):
    return _signed_in_over_a_guest(site).fill("/settings/", "Switch to")


@form("switch-to-guest")
def forget_a_guest(site):
    return _signed_in_over_a_guest(site).fill("/settings/", "Forget")


@form("admin:logout")
def sign_out_of_the_admin(site):
    return site.bosses.fill("/admin/", "Log out")


@form("admin:password_change")
def change_a_password_in_the_admin(site):
    fields = dict.fromkeys(["new_password1", "new_password2"], NEW_PASSWORD)
    return site.bosses.fill("/admin/password_change/", "Change", old_password=PASSWORD, **fields)


@form("admin:accounts_player_change")
def make_an_organiser(site):
    page = f"/admin/accounts/player/{site.ana.pk}/change/"
    return site.bosses.fill(page, "Save", is_organiser="on")


@form("admin:accounts_suspension_add")
def suspend_a_player(site):
    fields = {"player": "ben", "reason": "Rude", "length": "24"}
    return site.bosses.fill("/admin/accounts/suspension/add/", "Suspend", **fields)


@form("admin:accounts_suspension_change")
def lift_a_suspension(site):
    suspension = suspensions.suspend(site.ben, site.boss, reason="Rude", until=None)
    return site.bosses.fill(f"/admin/accounts/suspension/{suspension.pk}/change/", "Lift")


@form("admin:moderation_report_change")
def remove_a_reported_line(site):
    report = reports.report(site.race.id, site.ben, site.line.id)
    return site.bosses.fill(f"/admin/moderation/report/{report.pk}/change/", "Remove the line")


@form("admin:matches_message_delete")
def delete_a_line_in_the_admin(site):
    return site.bosses.fill(f"/admin/matches/message/{site.line.id}/delete/", "Yes")


@form("admin:matches_message_changelist")
def delete_chosen_lines(site):
    chosen = {"action": "delete_selected", "_selected_action": site.line.id}
    return site.bosses.fill(site.bosses.press("/admin/matches/message/", "Run", **chosen), "Yes")


@form("admin:matches_match_changelist")
def cancel_chosen_matches(site):
    chosen = {"action": "cancel", "_selected_action": site.race.id}
    return site.bosses.fill("/admin/matches/match/", "Run", **chosen)


@form("admin:tournaments_tournament_add")
def set_a_tournament_up(site):
    return site.bosses.fill("/admin/tournaments/tournament/add/", "Save", name="Cup")


@form("admin:tournaments_tournament_change")
def rename_a_tournament(site):
    return site.at_desk("change/", "Save", name="Plate")


@form("admin:tournaments_tournament_delete")
def delete_a_tournament(site):
    return site.at_desk("delete/", "Yes")


@form("admin:desk-import")
def preview_a_roster(site):
    roster = SimpleUploadedFile("roster.csv", b"Ann Lee,ann@example.org")
    return site.at_desk("import/", "Preview", file=roster)


@form("admin:desk-import", "import")
def import_a_roster(site):
    return site.bosses.fill(preview_a_roster(site).send(), "import")


@form("admin:desk-entrants", "enter")
def enter_bots(site):
    return site.at_desk("entrants/", "enter", who="bot:casual", count="2")


@form("admin:desk-entrants", "confirm")
def bring_an_entrant_back(site):
    entries.withdraw(site.cup.entrants[0], site.boss)
    return site.at_desk("entrants/", "Bring back")


@form("admin:desk-entrants", "withdraw")
def withdraw_an_entrant(site):
    return site.at_desk("entrants/", "Withdraw")


@form("admin:desk-entrants", "rename")
def correct_a_name(site):
    return site.at_desk(f"entrants/?rename={site.cup.entrants[0].pk}", "Save the name", name="Ann")


@form("admin:desk-entrants", "remove")
def remove_an_entrant(site):
    return site.at_desk("entrants/", "Remove")


@form("admin:desk-import")
def read_a_roster_another_way(site):
    return site.bosses.fill(preview_a_roster(site).send(), "Read it again", names="none")


@form("admin:desk-steps", "announce")
def announce(site):
    return site.at_desk("steps/", "announce")


@form("admin:desk-steps", "stop-series")
def stop_a_series(site):
    editing.edit(site.cup.row, {"places": 8, "repeat": "on-start"}, site.boss)
    return site.at_desk("steps/", "stop-series")


@form("admin:desk-draw", "draw")
def draw(site):
    return site.at_desk("draw/", "draw")


@form("admin:desk-draw", "swap")
def swap(site):
    return site.at_desk("draw/", f"swap {site.draft.pk}")


@form("admin:desk-draw", "publish")
def publish(site):
    return site.at_desk("draw/", f"publish {site.draft.pk}")


@form("admin:desk-tables", "nudge")
def nudge(site):
    site.cup.start()
    return site.at_desk("tables/", "nudge")


@form("admin:desk-tables", "extend")
def extend(site):
    site.cup.start()
    return site.at_desk("tables/", "extend")


@form("admin:desk-tables", "adjudicate")
def end_a_round(site):
    site.cup.start()
    return site.at_desk("tables/", "adjudicate")


@form("admin:desk-steps", "sign-off")
def sign_a_round_off(site):
    site.cup.start().settle()
    return site.at_desk("steps/", "sign-off")


@form("admin:desk-steps", "finish")
def finish_a_tournament(site):
    sign_a_round_off(site).send()
    return site.at_desk("steps/", "finish")


@form("admin:desk-rulings", "result")
def rule_a_result(site):
    table = site.cup.start().unfinished()[0]
    places = {f"place{seat}": seat + 1 for seat in range(len(table.seats))}
    return site.at_desk(f"rulings/?table={table.pk}", "Rule this", reason="Agreed", **places)


@form("admin:desk-rulings", "penalise")
def give_a_penalty(site):
    entrant = site.cup.start().entrants[0]
    return site.at_desk("rulings/", "penalise", entrant=entrant.pk, reason="Late", points="1")


@form("admin:desk-rulings", "disqualify")
def disqualify(site):
    entrant = site.cup.start().entrants[0]
    return site.at_desk("rulings/", "disqualify", entrant=entrant.pk, reason="Rude")


@form("admin:desk-rulings", "undo")
def undo_a_ruling(site):
    rulings.penalise(site.cup.start().entrants[0], 1, "Late", site.boss)
    return site.at_desk("rulings/", "Undo the ruling", reason="On time after all")


def _at_the_channel(site, button, **fields):
    site.cup.row.webhook = _webhook(site.boss, is_for_club=True, **fields)
    site.cup.row.save()
    return site.at_desk("channel/", button)


@form("admin:desk-channel", "set-channel")
def set_the_clubs_webhook(site):
    return site.at_desk("channel/", "set-channel", url="https://ntfy.test/never-called")


@form("admin:desk-channel", "remove-channel")
def remove_the_clubs_webhook(site):
    return _at_the_channel(site, "remove-channel")


@form("admin:desk-channel", "switch-channel-on")
def switch_the_clubs_webhook_on(site):
    return _at_the_channel(site, "switch-channel-on", is_on=False)


@form("admin:desk-channel-test")
def send_a_test_to_the_clubs_webhook(site):
    return _at_the_channel(site, "Send a test")
