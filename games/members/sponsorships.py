"""The two ways in which an organiser lets an address into a members' site."""

from accounts.membership import Sponsorship, sponsorships
from games.members.models import SiteInvitation
from games.tournaments.models import Entrant
from games.tournaments.reading import selectors


@sponsorships.register("invitation")
def by_invitation(address: str) -> Sponsorship | None:
    invitation = SiteInvitation.waiting().filter(address=address).first()
    return Sponsorship(invitation.inviter_id, invitation.name) if invitation else None


@sponsorships.register("roster")
def by_roster(address: str) -> Sponsorship | None:
    announced = selectors.existing().exclude(announced_at=None)
    entered = Entrant.objects.filter(tournament__in=announced, is_withdrawn=False)
    entrant = entered.filter(address=address, player=None).last()
    return Sponsorship(entrant.tournament.organiser_id, entrant.name) if entrant else None
