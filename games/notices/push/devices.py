"""The browsers that a player has asked to be told on."""

import hashlib
from collections.abc import Iterable

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import Player
from games.common import guarded_http
from games.common.limits import MAX_DEVICES, check_quota, check_rate
from games.engine.refusals import BadInput, Conflict
from games.notices.creating import reconsider
from games.notices.models import LONGEST_ORIGIN
from games.notices.push import protocol
from games.notices.push.models import Device

# Each browser also names those after it, so the first that fits is the one.
_BROWSERS = {
    **{"Edg": "Edge", "OPR/": "Opera", "SamsungBrowser": "Samsung Internet"},
    **{"Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"},
}
_SYSTEMS = {
    **{"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "ChromeOS"},
    **{"Windows": "Windows", "Macintosh": "Mac", "Linux": "Linux"},
}


def signed_in_devices(player: Player) -> QuerySet[Device]:
    """A player's devices, less those that a new password or secret key has signed out."""
    return player.devices.filter(session_hash=player.get_session_auth_hash()).order_by("pk")


def devices_to_tell(player: Player) -> QuerySet[Device]:
    """The devices to which a player's notices go."""
    devices = signed_in_devices(player)
    is_reachable = player.is_active and not player.is_suspended
    return devices if is_reachable and player.notify_by != "mail" else devices.none()


def takes_only_push(player: Player) -> bool:
    """Say whether a player wants push in place of mail, and has a device on which it works."""
    return player.notify_by == "push" and devices_to_tell(player).filter(error="").exists()


def of_browser(request: HttpRequest) -> QuerySet[Device]:
    """The device that a request came from, if it is one."""
    return Device.objects.filter(browser=browser_hash(request))


def subscribe(
    request: HttpRequest, player: Player, *, endpoint: str, p256dh: str, auth: str
) -> None:
    """Keep a browser's subscription, in place of any earlier one. Raises a `Refusal`."""
    check_rate("device sign-ups", player.pk)
    if not (browser := browser_hash(request)):
        raise BadInput("This browser must keep the site's cookies. Reload the page and try again.")
    guarded_http.check_url(endpoint)
    p256dh, auth = protocol.read_keys(p256dh, auth)
    if len(service := guarded_http.origin_of(endpoint)) > LONGEST_ORIGIN or "[" in service:
        raise BadInput("The push service must have a host name.")
    columns = {
        "label": _label(request.headers.get("User-Agent", "")),
        "session_hash": player.get_session_auth_hash(),
        **{"endpoint": endpoint, "service": service, "p256dh": p256dh, "auth": auth, "error": ""},
    }
    try:
        with transaction.atomic():
            # Its browser has lost its cookies since.
            player.devices.filter(endpoint=endpoint).exclude(browser=browser).delete()
            others = signed_in_devices(player).exclude(browser=browser)
            check_quota(others, MAX_DEVICES, "devices. Forget one in Settings first")
            forget(of_browser(request).exclude(player=player))
            Device.objects.update_or_create(columns, player=player, browser=browser)
    except IntegrityError as error:
        raise Conflict("busy", "Another tab was changing this device. Try again.") from error


def forget(devices: Iterable[Device]) -> None:
    """Delete some devices with their pushes. Mail takes over what they would have been told."""
    for device in devices:
        with transaction.atomic():
            device.delete()
            reconsider(device.player)


def forget_all(player: Player) -> None:
    """Delete all that push holds about a player."""
    player.devices.all().delete()
    player.visits.all().delete()


def signed_in(request: HttpRequest | None, user: Player, **_: object) -> None:
    """Signing in as someone else ends the last player's session with no signal of its own."""
    if request:
        forget(of_browser(request).exclude(player=user))


def signed_out(request: HttpRequest, **_: object) -> None:
    forget(of_browser(request))


def browser_hash(request: HttpRequest) -> str:
    """Name the browser that a request came from, or return "" if it keeps no cookies."""
    cookie = request.COOKIES.get(settings.BROWSER_COOKIE_NAME, "")
    return cookie and hashlib.sha256(cookie.encode()).hexdigest()


def _label(user_agent: str) -> str:
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "A browser")
    system = next((name for mark, name in _SYSTEMS.items() if mark in user_agent), None)
    return f"{browser} on {system}" if system else browser
