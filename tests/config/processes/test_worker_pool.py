import threading

from config.processes.worker_pool import THREADS, Pool


def test_experts_that_fill_their_threads_hold_up_no_other_queue():
    pool, may_finish = Pool(1), threading.Event()

    def submit(queue, work):
        request = {"delivery_info": {"routing_key": queue}}
        return pool.on_apply(lambda *_: work(), ("task", "id", request), {}, callback=id)

    thinking = [submit("experts", may_finish.wait) for _ in range(sum(THREADS.values()))]
    try:
        submit("bots", list).get(timeout=60)
        assert not any(task.f.done() for task in thinking)
    finally:
        may_finish.set()
        pool.on_stop()
