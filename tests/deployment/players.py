"""People who keep playing whatever happens, and who remember all that they were told was stored."""

import contextlib
import smtplib
import threading
import time
from collections import Counter, defaultdict
from random import Random

import httpx

from games.engine.match.record import read_record, verify
from games.titles import find_title
from tests.games.mail.servers import send

_PAUSE_SECONDS = 0.1
_PATIENCE_SECONDS = 180


class Stopped(Exception):
    pass


class Busy(contextlib.AbstractContextManager):
    """Repeats `step` on a thread. Its failure is raised by `check`, and on leaving."""

    def __init__(self):
        self._stopping, self._failure = threading.Event(), None
        self._thread = threading.Thread(target=self._repeat, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._thread.join()
        self.check()

    def check(self):
        if self._failure:
            raise self._failure

    def pause(self):
        if self._stopping.wait(_PAUSE_SECONDS):
            raise Stopped

    def _repeat(self):
        try:
            while not self._stopping.is_set():
                if not self.step():
                    self.pause()
        except Stopped:
            pass
        except BaseException as error:
            self._failure = error


class Caller(contextlib.AbstractContextManager):
    """A client that does as the API's manual says: with no answer or a 503, it sends again."""

    def __init__(self, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._client = httpx.Client(
            base_url=f"{url}/api/v1/", headers=headers, timeout=60, trust_env=False
        )
        self.retries = 0

    def __exit__(self, *_):
        self._client.close()

    def send(self, method, route, body=None):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with contextlib.suppress(httpx.TransportError):
                answer = self._client.request(method, route, json=body)
                if answer.status_code != 503:
                    assert answer.status_code < 500, (route, answer.text)
                    return answer
            self.retries += 1
            time.sleep(_PAUSE_SECONDS)
        raise AssertionError(f"The service never came back to answer {route}")

    def get(self, route):
        return self.send("GET", route).raise_for_status().json()

    def post(self, route, body=None):
        return self.send("POST", route, body).raise_for_status().json()

    def every(self, route):
        while route:
            page = self.get(route)
            yield from page["results"]
            route = page["next"] and page["next"].partition("/api/v1/")[2]

    def verified_records(self):
        """The record of every match, each checked as `spyhop verify` does."""
        for match in list(self.every("matches/")):
            document = self.get(f"matches/{match['id']}/record/")
            assert verify(find_title(match["game"]), read_record(document))
            yield match, document


class RestPlayer(Busy):
    """Accepts every invitation and plays every turn."""

    def __init__(self, api, seed=0):
        super().__init__()
        self.api, self._random = api, Random(seed)
        self.acknowledged, self.moves = defaultdict(list), 0

    def step(self):
        inbox = self.api.get("inbox/")
        for match in inbox["invitations"]:
            self.api.send("POST", f"matches/{match['id']}/join/", {})
        for match in inbox["results"]:
            you = match["you"]
            move = self._random.choice(you["legal_moves"])["move"]
            body = {"moves": [move], "decision": you["decision"]}
            answer = self.api.send("POST", f"matches/{match['id']}/moves/", body)
            if answer.status_code == 409:
                assert answer.json()["code"] == "stale_decision", answer.text
            else:
                assert answer.raise_for_status().json()["played"] == [move]
                self.acknowledged[match["id"], you["seat"]].append(move)
                self.moves += 1
        return inbox["results"]


class MailPlayers(Busy):
    """Answers each of the relay's letters once, as a mail server would: until it is taken."""

    def __init__(self, relay, smtp_port, seed=0):
        super().__init__()
        self._relay, self._port, self._random = relay, smtp_port, Random(seed)
        self._answered, self.letters = set(), Counter()
        self.acknowledged, self.replies, self.told_the_end = defaultdict(list), 0, set()

    def step(self):
        if not self._relay.taken:
            return False
        letter = self._relay.taken.pop(0)
        self.letters[letter["Message-ID"]] += 1
        if "The match is over." in letter.headline:
            self.told_the_end.add(letter.to)
        elif letter.token not in self._answered:
            if "invites you" in letter.headline:
                self._reply(letter, "join")
            elif letter.choices:
                move = self._random.choice(letter.choices)
                self._reply(letter, move)
                self.acknowledged[letter.to].append(move)
        return True

    def _reply(self, letter, typed):
        reply, copies = letter.reply(typed), self._random.choice([1, 1, 2])
        while copies:
            try:
                send(self._port, reply)
                copies -= 1
            except smtplib.SMTPRecipientsRefused as refusal:
                assert [code for code, _ in refusal.recipients.values()] == [451], refusal
                self.pause()
            except OSError as error:
                assert getattr(error, "smtp_code", 0) < 500, error
                self.pause()
        self._answered.add(letter.token)
        self.replies += 1


def chosen_moves(record, seat):
    """The moves that a seat's player sent, and not those that the service forced."""
    played = (
        e["data"] for e in record["events"] if (e["type"], e["seat"]) == ("move.played", seat)
    )
    return [data["move"] for data in played if not data.get("forced") and not data.get("planned")]
