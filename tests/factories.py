import factory
from allauth.account.models import EmailAddress

from accounts.models import Player
from games.matches.play import seating
from games.matches.store.stored_match import StoredMatch


class AddressFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = EmailAddress

    email = factory.SelfAttribute("user.email")
    verified = primary = True


class PlayerFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Player
        skip_postgeneration_save = True

    username = factory.Sequence("player{}".format)
    email = factory.Sequence("player{}@example.org".format)
    address = factory.RelatedFactory(AddressFactory, "user")


class MatchFactory(factory.Factory):
    """A match that has started, made through the one write path. `players` are people or bots."""

    class Meta:
        model = StoredMatch

    game = "free-willy"
    players = factory.List([factory.SubFactory(PlayerFactory), factory.SubFactory(PlayerFactory)])

    @classmethod
    def _create(cls, model_class, players, **settings):
        people = [player for player in players if isinstance(player, Player)]
        creator = people[0] if people else PlayerFactory()
        stored = seating.create_match(creator, seats=list(map(str, players)), **settings)
        for player in people[1:]:
            stored = seating.join(stored.id, player)
        return stored
