from collections import Counter, deque

from games.common.round_robin import RoundRobin


def test_an_owner_who_always_has_work_waiting_gets_as_many_turns_as_those_who_come_and_go():
    robin, being_served, turns = RoundRobin(), deque(maxlen=2), Counter()

    for _ in range(200):
        owners = ["ana", *(one for one in ("ben", "cy", "dot") if one not in being_served)]
        chosen = owners[robin.choose(owners)]
        being_served.append(chosen)
        turns[chosen] += 1

    assert set(turns.values()) == {50}
