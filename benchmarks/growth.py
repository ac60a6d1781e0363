"""Whether a move slows as its match or the site grows, and how fast a stream is replayed."""

import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import time
from urllib.parse import urlsplit

from benchmarks.crowd import copy_match, scratch_site

LONG, SAMPLES = 10_000, 200
# Nobody can be hurt, so a hunt lasts for all its rounds.
ENDLESS = {"whale_deck": {"dive": 8}, "whaler_deck": {"first-aid": 12}, "round_limit": 200}


def hunt(apis, events):
    """A hunt that has just passed so many events."""
    from games.matches.store import write_path
    from tests.factories import MatchFactory

    def play_on(stored, draft):
        while draft.state.version < events:
            legal = draft.legal(seat := draft.waiting_on[0])
            draft.play(seat, random.choice([move for move in legal if move != "end"] or legal))
            draft.play_forced()

    match = MatchFactory(game="white-whale", players=[api.player for api in apis], options=ENDLESS)
    return write_path.change(match.id, play_on)


def timed(act):
    began = time.perf_counter()
    act()
    return time.perf_counter() - began


def time_a_move(apis, match):
    from games.matches.store import event_store

    draft = event_store.read(match.id).draft()
    seat = draft.waiting_on[0]
    move, decision = random.choice(draft.legal(seat)), draft.state.decision(seat)
    return timed(lambda: apis[seat].move(match, move, decision=decision))


def compare(what, small, large):
    small, large = (statistics.median(times) * 1e3 for times in (small, large))
    print(f"{what}: {large:.2f} ms against {small:.2f} ms. Ratio: {large / small:.2f}")


def sample_a_site(pipe, matches):
    """Time a move and an inbox among so many matches, each time that the pipe asks."""
    with scratch_site():
        from tests.api import Api
        from tests.factories import MatchFactory, PlayerFactory

        reader, *apis = (Api(player) for player in PlayerFactory.create_batch(5))
        MatchFactory.create_batch(3, players=[reader.player] * 2)
        copy_match(MatchFactory().id, matches)
        while pipe.recv():
            pipe.send((time_a_move(apis, hunt(apis, 10)), timed(lambda: reader.get("inbox/"))))


def site_growth():
    """Two sites answer by turns, so that a machine whose speed drifts is fair to both."""
    samples = {}
    for matches in (1000, 100_000):
        ours, theirs = multiprocessing.Pipe()
        multiprocessing.get_context("spawn").Process(
            target=sample_a_site, args=(theirs, matches)
        ).start()
        samples[ours] = []
    for _ in range(SAMPLES):
        for pipe, taken in samples.items():
            pipe.send(True)
            taken.append(pipe.recv())
    for pipe in samples:
        pipe.send(False)
    columns = (zip(*taken, strict=True) for taken in samples.values())
    for what, small, large in zip(("A move", "An inbox"), *columns, strict=True):
        compare(f"{what} among 100,000 matches and 1,000", small, large)


def replay_with_eventsourcing(events):
    """The time to read back an aggregate that has as many events, with the library's defaults."""
    from eventsourcing.application import Application

    from benchmarks.peer.aggregate import Race

    url = urlsplit(os.environ["DATABASE_URL"])
    names = {"DBNAME": url.path[1:], "HOST": url.hostname, "PORT": str(url.port or 5432)}
    names |= {"USER": url.username, "PASSWORD": url.password or "-"}
    settings = {f"POSTGRES_{name}": value for name, value in names.items()}
    application = Application(env={"PERSISTENCE_MODULE": "eventsourcing.postgres", **settings})
    race = Race()
    for number in range(events - 1):
        race.move(number % 2, f"p{number % 40}")
    application.save(race)
    times = [timed(lambda: application.repository.get(race.id)) for _ in range(5)]
    application.close()
    return statistics.median(times)


def main():
    site_growth()
    with scratch_site():
        from games.matches.store import event_store
        from tests.api import Api
        from tests.factories import PlayerFactory

        apis = [Api(player) for player in PlayerFactory.create_batch(4)]
        long = hunt(apis, LONG)
        pairs = [(time_a_move(apis, hunt(apis, 10)), time_a_move(apis, long)) for _ in range(60)]
        compare(f"A move at event {LONG:,} and at 10", *zip(*pairs, strict=True))

        ours = statistics.median(
            timed(lambda: event_store.replay_stored(long.title, long.id, LONG)) for _ in range(5)
        )
        theirs = replay_with_eventsourcing(LONG)
        print(
            f"Replay: {LONG / ours:,.0f} events/s; eventsourcing {LONG / theirs:,.0f}. "
            f"Ratio: {theirs / ours:.1f}"
        )


def measure(arguments):
    """In a process of its own, since it sets Django up."""
    subprocess.run([sys.executable, "-m", __name__], check=True)


if __name__ == "__main__":
    main()
