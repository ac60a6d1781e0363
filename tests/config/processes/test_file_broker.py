import contextlib
from concurrent.futures import ThreadPoolExecutor
from queue import Empty
from threading import Timer
from unittest.mock import Mock

import pytest
from kombu import Connection

from config.processes import file_broker
from config.processes.file_broker import Transport


def channel(folder, max_queued=500):
    options = {"folder": str(folder), "max_queued": max_queued}
    return Connection(transport=Transport, transport_options=options).channel()


def test_a_queue_that_nobody_reads_keeps_only_its_newest_messages(tmp_path):
    for number in range(20):
        channel(tmp_path)._put("bots", {"number": number})
    broker = channel(tmp_path, max_queued=3)

    broker._put("bots", {"number": 20})

    assert broker._size("bots") == 3
    assert broker._get("bots") == {"number": 18}


def test_a_reader_gets_each_message_whole_and_once_while_a_writer_runs(tmp_path):
    writer, reader, got = channel(tmp_path), channel(tmp_path), []
    sent = [{"number": number, "padding": "x" * 20_000} for number in range(200)]

    with ThreadPoolExecutor() as threads:
        writing = threads.submit(lambda: [writer._put("bots", message) for message in sent])
        while not writing.done() or reader._size("bots"):
            with contextlib.suppress(Empty):
                got.append(reader._get("bots"))

    assert sorted(got, key=lambda message: message["number"]) == sent


def test_a_file_that_a_power_cut_left_empty_is_passed_over(tmp_path):
    broker = channel(tmp_path)
    broker._put("bots", {"number": 1})
    (tmp_path / "bots" / "0.json").touch()

    assert broker._get("bots") == {"number": 1}
    assert broker._size("bots") == 0


@pytest.mark.parametrize("has_pipes", [True, False])
def test_a_waiting_worker_is_woken_by_a_message(tmp_path, monkeypatch, has_pipes):
    monkeypatch.setattr(file_broker, "_LONGEST_WAIT_SECONDS", 30)
    if not has_pipes:
        monkeypatch.setattr("os.mkfifo", Mock(side_effect=PermissionError), raising=False)
    options = {"folder": str(tmp_path), "max_queued": 5}
    worker, sender = (
        Connection(transport=Transport, transport_options=options).SimpleQueue("bots")
        for _ in range(2)
    )
    Timer(0.1, sender.put, ["play"]).start()

    assert worker.get(timeout=30).payload == "play"
