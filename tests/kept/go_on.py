"""Run the site in `SPYHOP_HOME` on from where `busy-site.1` was stopped, and print what it does.

It is a process of its own, so that it can open another database, at the sample's own date.
"""

import json
import os
import sys
from datetime import datetime
from email.message import EmailMessage

import time_machine

from tests.games.mail.letters import Received


def go_on(sample, traveller):
    from django.conf import settings
    from django.db import IntegrityError, connection, transaction

    from accounts.models import Player
    from games.mail.inbound.receiving import receive
    from games.matches.play import seating
    from games.matches.store import event_store
    from games.tournaments.models import Rating
    from games.tournaments.ratings import updating
    from tests.passing_time import HOUR, Days

    days = Days(traveller)

    def mail_after(seconds):
        days.wait(seconds)
        sent = []
        for path in (settings.SPYHOP_HOME / "outbox").glob("*.eml"):
            one = Received(path.read_bytes())
            sent.append([one.to, str(one["Subject"]), one.text.splitlines()[0]])
            path.unlink()
        return sorted(sent)

    def ratings():
        updating.catch_up()
        rows = Rating.objects.order_by("player", "played")
        return list(rows.values_list("player__username", "played", "mu"))

    did = {"mail": mail_after(120), "ratings": ratings()}
    seating.resign(sample["rated_match"], Player.objects.get(username="Cy"))
    did |= {"later_ratings": ratings(), "later_mail": mail_after(20 * HOUR)}

    reply = EmailMessage()
    reply["From"], reply["To"] = sample["reply"]["from"], sample["reply"]["to"]
    reply.set_content("move f5")
    receive(reply.as_bytes(), "smtp")
    mail_after(0)
    did["last_move"] = [
        entry.data["move"]
        for entry in event_store.entries(sample["reply"]["match"])
        if entry.type == "move.played"
    ][-1]
    try:
        with transaction.atomic():
            connection.cursor().execute("UPDATE matches_event SET data = '{}'")
    except IntegrityError as error:
        did["refusal"] = str(error).splitlines()[0]
    return did


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    from games.common.database import open_database

    sample = json.load(sys.stdin)
    with time_machine.travel(datetime.fromisoformat(sample["stopped_at"]), tick=False) as clock:
        open_database()
        print(json.dumps(go_on(sample, clock)))
