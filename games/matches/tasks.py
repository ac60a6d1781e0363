"""Celery's tasks. Each is a nudge: safe to lose, and safe to run twice."""

from celery import shared_task

from games.matches import bot_turns, store, thinking, wakeups


@shared_task(name="matches.play_bots")
def play_bots(match_id: str, queue: str = "bots", version: int | None = None) -> None:
    """Play a match's due bot turns for a while, then go to the back of the next one's queue."""
    # The sweep repeats a nudge that waits long. Were each to play, a busy queue would only grow.
    if version is not None and version != store.read(match_id).state.version:
        return
    if bot_turns.play_due(match_id, queue):
        stored = store.read(match_id)
        wakeups.nudge(match_id, bot_turns.queue_for(stored), stored.state.version)


@shared_task(name="matches.rest_experts")
def rest_experts() -> None:
    """Give back the memory of experts that have nothing to think about."""
    thinking.experts.dismiss(thinking.EXPERT_REST_SECONDS)


@shared_task(name="matches.sweep")
def sweep() -> None:
    """Nudge again for every bot turn that should have been played by now."""
    for match_id in bot_turns.overdue():
        wakeups.nudge(match_id)
