"""The page of a player's webhooks."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.engine.refusals import BadInput, Missing, OverLimit
from games.notices.webhooks import managing
from games.notices.webhooks.addresses import as_pasted
from games.notices.webhooks.buttons import press_test
from games.notices.webhooks.models import Format, Webhook
from games.web.error_pages import page_view
from games.web.request_input import current_player, int_parameter


@login_required
@page_view
def webhooks(request: HttpRequest) -> HttpResponse:
    """List the player's webhooks, and handle whichever form was submitted."""
    player, added, refusal = current_player(request), None, ""
    try:
        if "url" in request.POST:
            added = _add(request)
        elif "switch_on" in request.POST:
            managing.switch_on(_chosen(request, "switch_on"))
            messages.success(request, "The webhook is switched on again.")
        elif "delete" in request.POST:
            _chosen(request, "delete").delete()
            messages.success(request, "The webhook is deleted.")
    except Missing as missing:
        messages.error(request, missing.detail)
    except (BadInput, OverLimit) as refused:
        refusal = refused.detail
    # A message would put the secret in a cookie, so it is shown in this answer alone.
    secret = added.secret if added and added.format == Format.JSON else ""
    if request.POST and not (secret or refusal):
        return redirect("webhooks")
    context = {
        "webhooks": [
            (one, managing.latest_deliveries(one)) for one in player.webhooks.order_by("pk")
        ],
        "formats": Format.choices,
        "secret": secret,
        "refusal": refusal,
        "typed": {
            name: request.POST.get(name, "") if refusal else "" for name in ("url", "format")
        },
    }
    return render(request, "web/webhooks.html", context)


@login_required
@require_POST
@page_view
def send_test(request: HttpRequest) -> HttpResponse:
    """Post a test, and say what happened."""
    try:
        press_test(request, _chosen(request, "test"))
    except Missing as missing:
        messages.error(request, missing.detail)
    return redirect("webhooks")


def _add(request: HttpRequest) -> Webhook:
    player, url = current_player(request), as_pasted(request.POST["url"])
    # Reloading the page that shows a secret sends its form again.
    if managing.personal(player).filter(url=url).exists():
        raise BadInput(
            "You have a webhook at that address already. To replace it, delete it first."
        )
    webhook = managing.add(player, url, request.POST.get("format", ""))
    messages.success(request, f"The {webhook.get_format_display()} webhook is added.")
    return webhook


def _chosen(request: HttpRequest, button: str) -> Webhook:
    return managing.find(current_player(request).webhooks.all(), int_parameter(request, button, 0))
