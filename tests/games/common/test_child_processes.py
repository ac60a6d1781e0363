import os
import time

import psutil
import pytest

from games.common.child_processes import ChildFailed, ChildProcesses
from games.engine.json_input import read_json
from games.engine.refusals import BadInput
from tests.service import eventually


@pytest.fixture
def children():
    pool = ChildProcesses(niceness=3, idle_seconds=600)
    yield pool
    pool.idle_seconds = 0
    pool.end_idle()


def test_calls_share_one_child_at_a_lower_priority(children):
    child = children.call(os.getpid)

    assert children.call(os.getpid) == child != os.getpid()
    assert psutil.Process(child).nice() == min(19, psutil.Process().nice() + 3)
    assert children.call(bytes, 5_000_000) == bytes(5_000_000)


def test_a_refusal_is_raised_as_it_was_made(children):
    with pytest.raises(BadInput) as here:
        read_json("{", "options")
    with pytest.raises(BadInput) as there:
        children.call(read_json, "{", "options")

    assert (there.value.code, there.value.detail) == (here.value.code, here.value.detail)
    assert "in read_json" in there.value.__notes__[0]


@pytest.mark.parametrize(("function", "argument"), [(time.sleep, 600), (os._exit, 1)])
def test_a_child_that_hangs_or_dies_is_replaced(children, function, argument):
    with pytest.raises(ChildFailed):
        children.call(function, argument, seconds=0.2)

    assert children.call(abs, -2) == 2


def test_an_idle_child_is_ended():
    child = ChildProcesses(idle_seconds=0.1).call(os.getpid)

    eventually(lambda: not psutil.pid_exists(child))
