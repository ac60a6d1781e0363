"""Answering fresh mail, which replies to none of ours, and acting on replies to those answers.

The sender of a fresh mail can be forged, so it only ever queues an answer to the verified address.
A reply to that answer carries its token, and so can set a match up.
"""

from django.db import transaction

from accounts.models import Player
from accounts.players import owner_of
from games.engine.refusals import Missing, Refusal
from games.mail.addresses import spellings
from games.mail.channel import thread_for, thread_played_by_mail
from games.mail.composing.parts import Answer
from games.mail.inbound import new_matches
from games.mail.inbound.answering import message_id_of, queue_answer
from games.mail.models import FRESH_MAIL, Incoming, Letter, ReplyToken, Thread
from games.mail.parsing.context import Takes
from games.mail.parsing.mime import Mail
from games.mail.parsing.reply import read_commands
from games.mail.parsing.requests import Request, read_request
from games.mail.proposed_match import ProposedMatch
from games.mail.unsubscribing import unsubscribe
from games.matches.store import event_store

Outcome, Kind = Incoming.Outcome, Letter.Kind
# Where an answer goes, its kind, and its words.
Handled = tuple[Thread, str, Answer]

_YES, _NO = ("yes", "confirm", "ok", "okay", "yep", "yeah"), ("no", "cancel")
_COMMANDS = dict.fromkeys((*_YES, *_NO, "unsubscribe"), Takes.NOTHING)
_NOT_SET_UP = "No match was set up."


def answer_fresh_mail(mail: Mail) -> Incoming.Outcome:
    """Answer a mail from a verified address, within the cap, and say what became of it."""
    owners = ((one, owner_of(one)) for one in sorted(spellings(mail.sender[1])))
    address, player = next((pair for pair in owners if pair[1]), ("", None))
    if player is None:
        return Outcome.STRAY
    if player.is_suspended:
        return Outcome.SUSPENDED
    request = read_request(mail, reads_subject=True)
    # A reply that has lost its token, or a responder's to a mail that had none.
    subject = mail.words("Subject")
    is_a_reply = mail.ids("In-Reply-To") or any(f"[{name}]" in subject for name in mail.site_names)
    if is_a_reply and (request is None or request.command == "board"):
        return Outcome.STRAY
    answer = _answer_to(request, player)
    answer.in_reply_to = message_id_of(mail)
    thread, _ = Thread.objects.get_or_create(match=None, topic=FRESH_MAIL, address=address)
    queue_answer(thread, None, Kind.FRESH_ANSWER, answer)
    return Outcome.READ


def apply_reply(reply_token: ReplyToken, player: Player, mail: Mail) -> Handled:
    """Act on a player's reply to an answer to fresh mail."""
    thread, request = reply_token.thread, read_request(mail, reads_subject=False)
    is_proposal = reply_token.purpose == ReplyToken.Purpose.NEW_MATCH
    variants = _variants_on_offer(reply_token) if is_proposal else set()
    reply = read_commands(mail, _COMMANDS | dict.fromkeys(variants, Takes.NOTHING))
    words = {name for name, _ in reply.commands}
    if "unsubscribe" in words:
        return thread, Kind.FRESH_ANSWER, Answer(unsubscribe(thread.address, is_invitation=False))
    try:
        with transaction.atomic():
            if is_proposal and words and not (request and request.names_a_game):
                return _settle(reply_token, player, words, is_plain=not reply.has_more_text)
            if request and request.command == "board" and not is_proposal:
                return _show_board(reply_token, player, request.subject)
    except Refusal as refusal:
        headline = _NOT_SET_UP if is_proposal else "Nothing was done."
        return thread, Kind.FRESH_ANSWER, Answer(headline, [refusal.detail])
    return thread, Kind.FRESH_ANSWER, _answer_to(request, player)


def _answer_to(request: Request | None, player: Player) -> Answer:
    """Word the answer to a request, and change nothing."""
    if request is None:
        return Answer("We found nothing to do in your mail.", extras=["help"])
    if request.command == "help":
        return Answer("This is what you can do by mail.", extras=["help"])
    if request.command != "new":
        return Answer(extras=["matches"])
    try:
        return Answer(new_match=new_matches.propose(request, player))
    except Refusal as refusal:
        return Answer(_NOT_SET_UP, [refusal.detail], extras=["help"])


def _variants_on_offer(reply_token: ReplyToken) -> set[str]:
    """The words that confirm a proposal and choose its variant."""
    if not reply_token.choices:
        # An old proposal has been erased.
        return set()
    title = ProposedMatch.read(reply_token.choices).title
    return {variant.id for variant in title.built_in_variants} if title.variants else set()


def _settle(reply_token: ReplyToken, player: Player, words: set[str], *, is_plain: bool) -> Handled:
    thread = reply_token.thread
    if words <= set(_NO):
        new_matches.settle(reply_token)
        return thread, Kind.FRESH_ANSWER, Answer(_NOT_SET_UP, extras=["help"])
    variants = words & _variants_on_offer(reply_token)
    if not (is_plain and words - variants <= set(_YES) and len(variants) < 2):
        how = 'To set it up as we proposed, reply to that mail with just "yes". Or ask for another.'
        return thread, Kind.FRESH_ANSWER, Answer(_NOT_SET_UP, [how], extras=["help"])
    stored = new_matches.confirm(reply_token, player, next(iter(variants), None))
    # The player did ask for it, so the proposal no longer counts against the cap on fresh mail.
    reply_token.letters.update(is_accepted=True)
    thread = thread_played_by_mail(stored, thread.address)
    return thread, Kind.RECEIPT, Answer("Your match is set up.")


def _show_board(reply_token: ReplyToken, player: Player, named: str) -> Handled:
    """Answer in the thread of a listed match, which is named by its id or its number."""
    ids = reply_token.choices
    listed = {one.lower(): one for one in ids} | {str(n): one for n, one in enumerate(ids, 1)}
    match_id = listed.get(named.lower())
    if match_id is None or not event_store.read(match_id).includes(player.pk):
        raise Missing('That is not one of the matches in our mail. For the list, reply "matches".')
    return thread_for(match_id, reply_token.thread.address), Kind.ANSWER, Answer()
