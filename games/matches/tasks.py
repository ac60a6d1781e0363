"""Celery tasks for clocks and bots. Each is safe to lose, and safe to run twice."""

from celery import shared_task

from games.matches.bots import process_pool, scheduler
from games.matches.clocks.tick import heartbeat, tick


@shared_task(name="tick")
def run_tick() -> None:
    tick()


@shared_task(name="matches.heartbeat")
def run_heartbeat() -> None:
    heartbeat()


@shared_task(name="matches.play_bots")
def play_bots(match_id: str = "", queue: str = "bots", version: int | None = None) -> None:
    """Play a queue's due bot turns. Version 0.1 sent a match and its version, which are ignored."""
    scheduler.work(queue)


@shared_task(name="matches.rest_experts")
def rest_experts() -> None:
    """End the experts' idle processes. They end by themselves, but version 0.1 sends this."""
    process_pool.experts.end_idle()


@shared_task(name="matches.sweep")
def sweep() -> None:
    """Wake the bots' workers again, in case a message to them was lost."""
    scheduler.nudge_due()
