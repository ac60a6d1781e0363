"""Following the matches' streams, and making a letter due for each thing to tell."""

import logging
from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from accounts.players import addresses_of
from games.common.pacing import paced
from games.engine.contract.events import CancelReason, MatchCancelled, MovePlayed
from games.engine.contract.statuses import MatchStatus
from games.engine.match.event_stream import read_event, timestamp
from games.engine.match.timekeeping import SECOND
from games.mail import suppression
from games.mail.composing.phrases import subject_for
from games.mail.matters import Recipient
from games.mail.models import ANSWER_KINDS, Letter, Thread
from games.matches.models import Event, Match
from games.matches.reading.for_viewer import deadline_of
from games.matches.reading.selectors import invitations_of
from games.matches.store import event_store, invitations
from games.matches.store.stored_match import StoredMatch

log = logging.getLogger(__name__)

_SWEEP_SIZE = 200
# A tournament starts thousands of matches at once, and they must not hold up other players' mail.
_TOURNAMENTS_SWEEP_SIZE = 100
_RETRY_AFTER = timedelta(minutes=1)


def follow() -> None:
    """Catch up with the matches that have news. Live play is left alone until the delay is up."""
    with_news = Match.objects.filter(news_since__lte=timezone.now())
    # An idle site asks every second, and the full question takes long to put.
    if not with_news.exists():
        return
    by_mail = Thread.objects.filter(match=OuterRef("id"), by_mail_at__isnull=False)
    is_ripe = Q(news_since__lte=timezone.now() - _delay())
    is_quick = Q(turn_seconds__lt=2 * _delay().total_seconds())
    behind = with_news.filter(is_ripe | is_quick | Exists(by_mail)).order_by("news_since")
    # Only a tournament's match has no creator.
    of_players, of_tournaments = behind.exclude(creator=None), behind.filter(creator=None)
    chosen = [
        *of_players.values_list("id", flat=True)[:_SWEEP_SIZE],
        *of_tournaments.values_list("id", flat=True)[:_TOURNAMENTS_SWEEP_SIZE],
    ]
    for match_id in paced(chosen):
        try:
            with transaction.atomic():
                _follow(stored := event_store.read(match_id))
            event_store.mark_followed(match_id, stored.revision)
        except (OperationalError, InterfaceError):
            raise
        # A fault in one match's title must not hold up the others' mail.
        except Exception:
            log.exception("Mail cannot follow match %s.", match_id)
            event_store.touch(
                Match.objects.filter(id=match_id), news_since=timezone.now() + _RETRY_AFTER
            )


def nudge(match_id: str) -> int:
    """Remind at once whoever a match waits on, and count those who take mail."""
    stored = event_store.read(match_id)
    readers = [
        one for one in _seated_readers(stored).values() if one.is_awaited and one.takes_notices()
    ]
    for reader in readers:
        thread, _ = Thread.objects.get_or_create(
            match_id=stored.id, address=reader.address, defaults={"subject": subject_for(stored)}
        )
        _make_due(thread, reader, is_reminder=True)
    return len(readers)


def look_again(player: Player) -> None:
    """Weigh all of a player's mail afresh, after their address or preferences have changed."""
    held = Letter.objects.filter(due_at__gt=timezone.now(), attempts=0)
    held.filter(thread__address__in=addresses_of(player.pk)).update(due_at=timezone.now())
    live = Q(id__in=player.seats.filter(is_live=True).values("match_id"))
    event_store.touch(Match.objects.filter(live), news_since=event_store.AT_ONCE)
    event_store.touch(invitations_of(player.pk), news_since=event_store.AT_ONCE)


def resume(player: Player) -> None:
    """Write to a suspended address again."""
    if [address for address in addresses_of(player.pk) if suppression.lift_suspension(address)]:
        # The notice that bounced was never read.
        Thread.objects.filter(address__in=addresses_of(player.pk)).exclude(told="result").update(
            told=""
        )
        look_again(player)


def _seated_readers(stored: StoredMatch) -> dict[str, Recipient]:
    verified = EmailAddress.objects.filter(user__in=stored.players, verified=True, primary=True)
    return {one.email: Recipient(stored, one.email, one.user) for one in verified.select_related()}


def _follow(stored: StoredMatch) -> None:
    readers = _seated_readers(stored)
    if stored.state.status == MatchStatus.OPEN:
        readers |= {a: Recipient.of(stored.id, a) for a in invitations.open_in(stored.id)}
    threads = {t.address: t for t in Thread.objects.filter(match_id=stored.id).select_for_update()}
    for address, reader in readers.items():
        thread = threads.get(address)
        if thread:
            _note_move_elsewhere(thread, reader)
        is_new = not thread or reader.key != thread.told or reader.reminders > thread.reminders
        if reader.matter and is_new and reader.takes_notices() and _is_news(reader, thread):
            thread = thread or Thread.objects.create(
                match_id=stored.id, address=address, subject=subject_for(stored)
            )
            _make_due(thread, reader, is_reminder=reader.reminders > thread.reminders)


def _note_move_elsewhere(thread: Thread, reader: Recipient) -> None:
    if thread.by_mail_at is None:
        return
    entries = event_store.entries(reader.stored.id, after=thread.by_mail_at)
    own = (read_event(reader.stored.title, e) for e in entries if e.seat == reader.seat)
    has_moved = any(isinstance(e, MovePlayed) and not (e.forced or e.planned) for e in own)
    thread.by_mail_at = None if has_moved else thread.by_mail_at
    thread.save(update_fields=["by_mail_at"])


def _is_news(reader: Recipient, thread: Thread | None) -> bool:
    """An ending is no news to someone who brought it about or played live up to it."""
    stored = reader.stored
    if reader.matter != "result" or (thread and thread.last_sent_at):
        return True
    last = read_event(
        stored.title, event_store.entries(stored.id, after=stored.state.version - 1)[0]
    )
    if last == MatchCancelled(CancelReason.CREATOR):
        return reader.player_id != stored.state.creator
    lately = Event.objects.filter(
        match_id=stored.id, at__gt=timestamp(stored.updated_at - _delay())
    )
    return not lately.filter(seat=reader.seat, type__in=("move.played", "seat.resigned")).exists()


def _make_due(thread: Thread, reader: Recipient, *, is_reminder: bool) -> None:
    now, waiting = timezone.now(), thread.letters.filter(due_at__isnull=False)
    waiting = waiting.exclude(kind__in=ANSWER_KINDS)
    if is_reminder:
        kind, ready, latest = Letter.Kind.REMINDER, now, _halfway_to_deadline(reader)
    else:
        kind = Letter.Kind.INVITATION if reader.is_offered else Letter.Kind.NOTICE
        is_prompt = reader.is_offered or thread.by_mail_at is not None
        ready, latest = (
            now if is_prompt else reader.stored.updated_at + _delay(),
            _half_turn(reader),
        )
    if is_reminder and (held := waiting.filter(matter=reader.key).first()):
        # The notice has not gone yet, so it stands for the reminder, under the id that it may have.
        held.ready_at = min(ready, held.ready_at)
        held.latest_at = min(filter(None, (latest, held.latest_at)), default=None)
        held.due_at = held.due_at if held.attempts else now
        held.save(update_fields=["ready_at", "latest_at", "due_at"])
    else:
        waiting.filter(attempts=0).delete()
        due = min(ready, latest or ready)
        thread.letters.create(
            kind=kind, matter=reader.key, ready_at=ready, latest_at=latest, due_at=due
        )
    thread.told, thread.reminders = reader.key, reader.reminders
    thread.save(update_fields=["told", "reminders"])


def _half_turn(reader: Recipient) -> datetime | None:
    stored = reader.stored
    wait = stored.timing.running(reader.seat) if reader.seat is not None else None
    half = (
        wait and stored.state.clock and wait.reaches(stored.state.clock.turn_seconds * SECOND // 2)
    )
    return stored.moment.on_the_wall(half) if half else None


def _halfway_to_deadline(reader: Recipient) -> datetime | None:
    deadline = deadline_of(reader.stored, reader.seat) if reader.seat is not None else None
    return deadline and timezone.now() + (deadline - timezone.now()) / 2


def _delay() -> timedelta:
    return timedelta(seconds=settings.SPYHOP_NOTICE_DELAY)
