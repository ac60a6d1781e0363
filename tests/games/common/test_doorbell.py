import os
import sys
import threading

import pytest

from games.common.doorbell import Doorbell, ring
from games.matches.live.listeners import Hub

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows polls instead.")


def test_every_listener_hears_a_ring_once_even_if_it_was_not_waiting(tmp_path):
    bells = [Doorbell(tmp_path), Doorbell(tmp_path)]

    ring(tmp_path)
    ring(tmp_path)

    assert [bell.wait(0) for bell in bells * 2] == [True, True, False, False]
    for bell in bells:
        bell.close()
    assert not list(tmp_path.iterdir())


def test_a_ring_waits_for_no_listener_and_removes_the_pipe_of_a_killed_one(tmp_path):
    stuck = Doorbell(tmp_path)
    [full] = tmp_path.iterdir()
    os.write(stuck._pipe, bytes(2**20))
    os.mkfifo(tmp_path / "killed.pipe")

    ring(tmp_path)
    ring(tmp_path / "missing")

    assert list(tmp_path.iterdir()) == [full]
    stuck.close()


def test_a_web_process_that_stops_leaves_no_pipe_in_the_data_folder(settings, tmp_path):
    settings.SPYHOP_HOME, hub = tmp_path, Hub()
    listening = threading.Thread(target=hub._answer_doorbell, daemon=True)
    listening.start()
    while listening.is_alive() and not hub._doorbell:
        listening.join(0.001)
    assert list(tmp_path.rglob("*.pipe"))

    hub.close()

    assert not list(tmp_path.rglob("*.pipe"))
