"""The answers to fresh mail: a player's matches, the help, and a proposed match."""

from collections.abc import Sequence

from django.core.mail import EmailMessage

from accounts.models import Player
from accounts.players import owner_of
from games.common.site_identity import is_members_only, link
from games.engine.contract.statuses import UNFINISHED
from games.engine.contract.variants import Variant
from games.engine.contract.whole_turns import TurnChoice
from games.engine.words.english import listed
from games.mail.addresses import new_token
from games.mail.composing import phrases
from games.mail.composing.message import build
from games.mail.composing.parts import Section
from games.mail.models import Letter, ReplyToken
from games.mail.proposed_match import ProposedMatch
from games.mail.reply_tokens import NEW_MATCH_LASTS
from games.mail.unsubscribing import unsubscribe_link
from games.matches.models import Match
from games.matches.reading import headlines
from games.matches.reading.inbox import read_inbox
from games.matches.reading.seat_names import display_names
from games.matches.reading.selectors import read_all
from games.matches.store import event_store
from games.notices.kinds import NoticeKind
from games.notices.recipient import Recipient
from games.notices.wording import deadline_in_words, local_time

MOST_MATCHES = 20
_IN_A_MATCH = Section(
    "In a match",
    [
        "We write when it is your turn. Reply with a choice's number, or with your move in "
        "everyday English. If we are not sure what you mean, we play nothing and ask."
    ],
    items=[
        'To get no answer when a move is played as you wrote it: "receipts off"',
        'To play again once a match is over: "rematch"',
        'To see all the other commands: "help", in reply to a mail about the match',
    ],
)


def write_fresh_answer(letter: Letter) -> tuple[EmailMessage, ReplyToken]:
    """Write an answer. It follows only the mail that it answers, and has a token of its own."""
    answer, address = letter.read_answer(), letter.thread.address
    player = owner_of(address)
    if answer.new_match:
        reply_token = _reply_token(letter, ReplyToken.Purpose.NEW_MATCH, answer.new_match)
        name = ProposedMatch.read(answer.new_match).title.name
        subject, headline = f"A new match of {name}", f"Shall we set up this match of {name}?"
        sections = _proposal(reply_token, player)
    elif "matches" in answer.extras and player:
        theirs, has_more = _matches_of(player, address)
        ids = [one.stored.id for one in theirs]
        reply_token = _reply_token(letter, ReplyToken.Purpose.MENU, ids)
        subject, headline = "Your matches", _summary(theirs, has_more)
        sections = _listing(theirs, has_more, reply_token.token)
    else:
        reply_token = _reply_token(letter, ReplyToken.Purpose.MENU, [])
        subject, headline = "Playing by mail", answer.headline
        sections = [phrases.fresh_mail_help(), _IN_A_MATCH] if "help" in answer.extras else []
    headers = {"Auto-Submitted": "auto-replied"}
    if answer.in_reply_to:
        headers |= dict.fromkeys(("In-Reply-To", "References"), f"<{answer.in_reply_to}>")
    message = build(
        to=address,
        subject=subject,
        headline=headline,
        sections=[Section(items=answer.lines), *sections],
        token=reply_token.token,
        unsubscribe=unsubscribe_link(letter.thread, is_invitation=False),
        headers=headers,
    )
    return message, reply_token


def _reply_token(letter: Letter, purpose: str, choices: list[str]) -> ReplyToken:
    """A letter that is sent again keeps its token, so that its copies set up one match."""
    if letter.reply_token and letter.reply_token.choices == choices:
        return letter.reply_token
    return letter.thread.reply_tokens.create(
        token=new_token(), purpose=purpose, version=0, choices=choices
    )


def _proposal(reply_token: ReplyToken, player: Player | None) -> list[Section]:
    match = ProposedMatch.read(reply_token.choices)
    title, variant = match.title, match.variant
    names = [_name_of(seat, player) for seat in match.seats]
    others = [one for one in title.offered_variants if variant and one != variant]
    until = local_time(reply_token.created_at + NEW_MATCH_LASTS, player)
    audience = "only members can play or watch" if is_members_only() else "anyone can watch"
    return [
        Section(
            paragraphs=[f'To set it up, reply "yes" by {until}.'],
            items=[title.words.describe_seat(seat, names) for seat in range(len(names))],
        ),
        Section(
            paragraphs=_variants_in_words(variant, others) if variant and others else [],
            buttons=["yes", *(one.id for one in others)],
            closing=[
                f"It will have no clock, and {audience}. Nobody is invited until you reply.",
                "If you did not ask for this match, ignore this mail.",
            ],
            token=reply_token.token,
        ),
    ]


def _variants_in_words(proposed: Variant, others: Sequence[Variant]) -> list[str]:
    return [
        phrases.variant_in_words(proposed),
        *(
            f'To set it up as "{one.name}" instead, reply "{one.id}". {one.summary}'.strip()
            for one in others
        ),
    ]


def _name_of(seat: str, player: Player | None) -> str:
    if seat.startswith("bot:"):
        return f"{seat.removeprefix('bot:').title()} bot"
    return f"you, {seat}" if player and seat == player.username else seat


def _matches_of(player: Player, address: str) -> tuple[list[Recipient], bool]:
    """A player's unfinished matches, first those that wait for them, and whether there are more."""
    inbox = read_inbox(player.pk)
    wanted = [match.id for match in (*inbox.results, *inbox.invitations)]
    seated = player.seats.filter(is_live=True).values("match_id")
    others = Match.objects.filter(id__in=seated, status__in=UNFINISHED).exclude(id__in=wanted)
    found = [event_store.read(one) for one in wanted[: MOST_MATCHES + 1]]
    found += read_all(others.order_by("-updated_at", "id")[: MOST_MATCHES + 1 - len(found)])
    theirs = [Recipient(stored, address, player) for stored in found]
    return theirs[:MOST_MATCHES], len(theirs) > MOST_MATCHES


def _summary(theirs: Sequence[Recipient], has_more: bool) -> str:
    if not theirs:
        return "You have no unfinished matches."
    count = f"{'more than ' * has_more}{len(theirs)} unfinished match{'es' * (len(theirs) > 1)}"
    wanted = sum(one.kind in (NoticeKind.TURN, NoticeKind.INVITATION) for one in theirs)
    if has_more and wanted == len(theirs):
        return f"You have {count}."
    waiting = {0: "None waits", 1: "One waits"}.get(wanted, f"{wanted} wait")
    return f"You have {count}. {waiting} for you."


def _listing(theirs: Sequence[Recipient], has_more: bool, token: str) -> list[Section]:
    if not theirs:
        return [phrases.fresh_mail_help()]
    return [
        Section(
            paragraphs=["Reply with a number, and we will send that match as it stands."],
            choices=[_line_for(one) for one in theirs],
            links=[("See them all", link("/"))] if has_more else [],
            token=token,
        )
    ]


def _line_for(recipient: Recipient) -> TurnChoice:
    stored, seat = recipient.stored, recipient.seat
    if recipient.kind == NoticeKind.INVITATION:
        text = f"{phrases.host_of(stored)} invites you"
    else:
        named = enumerate(zip(display_names(stored), stored.state.seats, strict=True))
        others = [name for n, (name, one) in named if n != seat and (one.player or one.bot)]
        company = f"With {listed(others)}. " if others else ""
        text = company + headlines.headline(stored, recipient.player_id)
    if deadline := deadline_in_words(recipient):
        text += f", until {deadline}"
    return TurnChoice(
        (f"board {stored.id}",), text, kind=stored.title.name_with(stored.state.variant)
    )
