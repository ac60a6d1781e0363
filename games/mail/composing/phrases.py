"""Subjects and the fixed passages: invitations, help and rules."""

from django.conf import settings

from accounts.models import Player
from games.common.site_identity import is_members_only, link
from games.engine.contract.bots import LEVELS
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant
from games.engine.words.changed_options import changed_options
from games.engine.words.english import listed
from games.engine.words.event_sentences import describe_clock
from games.mail.composing.parts import Section
from games.matches.store.stored_match import StoredMatch
from games.notices.recipient import Recipient
from games.titles import TITLES
from games.variants.selectors import variant_to_name


def host_of(stored: StoredMatch) -> str:
    """The creator's name, with no dot that could make a link of it in a stranger's mail app."""
    host = Player.objects.filter(pk=stored.state.creator or 0).first()
    return " ".join((host.labelled_name if host else "Someone").replace(".", " ").split())


def subject_for(stored: StoredMatch) -> str:
    whose = "in a tournament" if stored.state.tournament else f"set up by {host_of(stored)}"
    return f"{stored.title.name}, match {stored.id}, {whose}"


def invitation_to(recipient: Recipient, token: str) -> Section:
    """Word an invitation. Strangers get it, so its only user text is the inviter's name."""
    stored = recipient.stored
    about = f"About the game: {stored.title.summary} It is for {len(stored.state.seats)} players."
    how: list[str] = []
    if recipient.player is None:
        how.append(
            "You can play the whole match by mail. Joining makes you an account, under your "
            'first name; to choose another, reply "join as Gran".'
        )
    if recipient.is_offered:
        how.append('To be sent no more invitations, reply "unsubscribe".')
    can_see = stored.is_visible_to(recipient.player_id)
    links = [("See the match", link(f"/matches/{stored.id}/"))] if can_see else []
    if recipient.player is None and not is_members_only():
        links.append(("Or sign up with this address", link("/accounts/signup/")))
    opening = [
        f"{about} {describe_clock(stored.state.clock)}",
        *_unusual_terms(stored),
        'To play, reply "join". To say no, reply "decline".',
    ]
    return Section(
        paragraphs=opening, buttons=("join", "decline"), closing=how, links=links, token=token
    )


def variant_in_words(variant: Variant) -> str:
    return f'It uses the variant "{variant.name}". {variant.summary}'.strip()


def _unusual_terms(stored: StoredMatch) -> list[str]:
    state = stored.state
    variant = variant_to_name(stored.title, state)
    changed = changed_options(stored.title.options, state.options, len(state.seats))
    if variant and variant.summary:
        changed = []
    return [
        *(["The match is rated."] if state.rated else []),
        *([variant_in_words(variant)] if variant else []),
        *(f'The option "{label}" is changed: {"; ".join(lines)}.' for label, lines in changed),
    ]


def help_for(recipient: Recipient) -> Section:
    title, seat = recipient.stored.title, recipient.seat
    # The purpose comes first, since no line of ours may open with a command.
    lines = [
        'To see the position as it is now: "board"',
        'To read how to play: "rules"',
        'To answer an invitation: "join" or "decline"',
        'To talk to everyone in the match: "say Good luck"',
        *(['To talk to your own side alone: "team Rope it"'] if title.words.guide.sides else []),
        'To stop your slow clocks for 7 days: "away 7" (and "away 0" to come back)',
        'To set the time zone of your deadlines: "timezone London"',
        'To get one mail a day: "notices digest" (or "notices each" or "notices none")',
        'To get no answer when a move is played as you wrote it: "receipts off" (or "receipts on")',
        'To get no notices at night: "quiet 22-7" (or "quiet off")',
        'To give up this match: "resign" (we ask first)',
        'To play again once a match is over: "rematch"',
        'To get no more notices: "unsubscribe"',
    ]
    for name, order in title.rules.orders.items():
        if seat is None or order.concerns(seat):
            lines += [
                f'{order.question}: "{name} {choice}" ({about})'
                for choice, about in order.choices.items()
            ]
    if title.rules.send_ahead and (seat is None or title.rules.send_ahead.concerns(seat)):
        lines += [
            f'To be told when you can send a turn ahead: "ahead on" or "ahead off". '
            f"{title.rules.send_ahead.when}",
            'To take back a turn that you sent ahead: "ahead cancel"',
        ]
    about = [
        "Type moves or commands at the top of a reply, with commas or new lines between them.",
        "A move can be a choice's number, the short form, or everyday English. "
        'If we are not sure what you mean, we play nothing and ask, and "yes" then plays it.',
    ]
    return Section("What you can reply", about, items=lines)


def fresh_mail_help() -> Section:
    """List what a mail that replies to none of ours can say."""
    lines = [
        'To list your matches: "matches"',
        *(f'To start {title.name}: "{new_match_example(title)}"' for title in TITLES.values()),
        'To be sent this list: "help"',
    ]
    how = f"Send it to {settings.SPYHOP_REPLY_TO}, with one of these as its subject or its text."
    who = (
        "For each other seat, give a player's name, a mail address or a bot "
        f"({listed(LEVELS, 'or')}). We ask you to confirm before anyone is invited."
    )
    variants = [
        f'A match of {title.name} uses the variant "{variant.name}" unless you add '
        f'"standard rules". {variant.summary}'
        for title in TITLES.values()
        if (variant := title.recommended_variant)
    ]
    return Section("What a new mail can say", [how], items=lines, closing=[who, *variants])


def new_match_example(title: AnyTitle) -> str:
    """A request for the smallest match of a title."""
    bots = min(title.seat_counts) - 2
    others = ["NAME", *(["a bot"] if bots == 1 else [f"{bots} bots"] if bots > 1 else [])]
    return f"new {title.name} with {listed(others)}"


def rules_of(recipient: Recipient) -> Section:
    title, state = recipient.stored.title, recipient.stored.state
    lessons, variant = title.words.guide.lessons, title.built_in_variant(state.variant or "")
    # A heading may be a move's word, which no line of ours may open with.
    lines = [f"Rule {n} ({one.heading}): {one.text}" for n, one in enumerate(lessons, start=1)]
    if not (variant and variant.summary):
        return Section("How to play", items=lines)
    about = f'This match uses the variant "{variant.name}". {variant.summary}'
    page = link(f"/games/{title.slug}/variants/{variant.id}/")
    return Section("How to play", items=lines, closing=[about], links=[("Its numbers", page)])
