"""The ratings follow the rated matches that have ended."""

from django.db.models import Q

from games.engine.contract.statuses import ENDED
from games.matches.store.followers import Follower

RATINGS = Follower("ratings", follows=Q(rated=True, status__in=ENDED))
