"""The page behind a one-time sign-in link."""

from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.credentials import find_link, use_link
from accounts.models import Player
from accounts.suspended import require_not_suspended


@csrf_exempt
@never_cache
def sign_in_by_link(request: HttpRequest, key: str) -> HttpResponse:
    """Show a button, since mail scanners open links; pressing it uses the link up."""
    is_press = request.method == "POST"
    # The key is the proof, but another site must not sign a visitor in to an account of its own.
    if is_press and _comes_from_another_site(request):
        raise PermissionDenied
    link = find_link(key)
    # Before the link is used up, so that it still works afterwards.
    if link and link.player:
        require_not_suspended(link.player)
    if link and is_press and (player := use_link(link)):
        sign_in(request, player)
        return redirect("lobby")
    shown = None if is_press else link
    return render(
        request, "accounts/sign_in_link.html", {"link": shown}, status=200 if shown else 404
    )


def sign_in(request: HttpRequest, player: Player) -> None:
    """Sign a browser in. Raises `Suspended`."""
    require_not_suspended(player)
    login(request, player, backend="django.contrib.auth.backends.ModelBackend")


def _comes_from_another_site(request: HttpRequest) -> bool:
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2] != request.get_host()
