"""What mail keeps of a deleted account."""

from django.apps import apps

from accounts.players import set_address
from games.mail.models import Thread
from games.web import personal_data


def tables_with(text):
    stored = (model for model in apps.get_models() if model._meta.managed)
    return [one._meta.db_table for one in stored if text in repr([*one._base_manager.values()])]


def test_an_earlier_address_goes_with_the_account(post, hunt, ben):
    earlier = ben.player.email
    post.answer(hunt.notice, "status")
    set_address(ben.player, "new@example.org")
    post.collect()
    assert {"mail_thread", "mail_incoming"} <= {*tables_with(earlier)}

    personal_data.delete(ben.player)

    assert tables_with(earlier) == tables_with("new@example.org") == []


def test_an_earlier_address_that_is_now_anothers_keeps_its_mail(post, hunt, ben, cy):
    earlier = ben.player.email
    set_address(ben.player, "new@example.org")
    set_address(cy.player, earlier)

    personal_data.delete(ben.player)

    assert Thread.objects.filter(address=earlier).exists()
