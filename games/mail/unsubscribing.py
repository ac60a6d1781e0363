"""The link that stops mail, and its page."""

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from accounts.players import owner_of, update
from games.common.site_identity import link
from games.mail import suppression
from games.mail.models import Thread

_INVITATIONS, _NOTICES = "i", "n"


def unsubscribe_link(thread: Thread, *, is_invitation: bool) -> str:
    """Make a signed link. It holds no reply token, since scanners and logs see every link."""
    key = _signer().sign(f"{_INVITATIONS if is_invitation else _NOTICES}{thread.pk}")
    return link(f"/unsubscribe/{key}/")


def unsubscribe(address: str, *, is_invitation: bool) -> str:
    """Stop an address's notices, or only its invitations, and say which."""
    if not is_invitation and (player := owner_of(address)):
        update(player, notices="none")
        return 'You will get no more notices. To have them again, reply "notices each" to any one.'
    suppression.refuse_invitations(address)
    return "This address will be sent no more invitations."


@csrf_exempt
def page(request: HttpRequest, key: str) -> HttpResponse:
    """Show the page, and unsubscribe only on a POST, since scanners open every link."""
    try:
        signed = _signer().unsign(key)
        thread = Thread.objects.get(pk=signed[1:])
    except (signing.BadSignature, Thread.DoesNotExist) as error:
        raise Http404 from error
    is_invitation, done = signed[0] == _INVITATIONS, ""
    if request.method == "POST":
        done = unsubscribe(thread.address, is_invitation=is_invitation)
    return render(request, "mail/unsubscribe.html", {"is_invitation": is_invitation, "done": done})


def _signer() -> signing.Signer:
    return signing.Signer(salt="unsubscribe", sep=".")
