"""A player's settings, and the pages that download or delete their data."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.credentials import issue_token
from accounts.forms import MailForm, NotifyByForm, QuietHoursForm, SettingsForm
from accounts.models import Player
from accounts.names import name_key
from accounts.players import update
from games.common.limits import check_rate
from games.engine.refusals import BadInput, Refusal
from games.mail import channel, suppression
from games.matches.clocks import holidays
from games.matches.play import talk
from games.moderation import blocks
from games.notices.push import devices
from games.notices.push.channel import send_test
from games.web import personal_data
from games.web.error_pages import page_view
from games.web.request_input import current_player, int_parameter
from games.web.token_form import TokenForm, abilities_of
from games.web.views.downloads import json_download


@login_required
@page_view
def settings(request: HttpRequest) -> HttpResponse:
    """Show the settings page, and handle whichever of its forms was submitted."""
    player, posted, token = current_player(request), request.POST, None
    # A copy, so that a refused name does not show in the page's header.
    form = SettingsForm(
        posted if "save" in posted else None, instance=Player.objects.get(pk=player.pk)
    )
    mail = MailForm(posted if "mail" in posted else None, instance=Player.objects.get(pk=player.pk))
    # A guest has no mail to choose, and so no other form for quiet hours.
    notify = (QuietHoursForm if player.is_guest else NotifyByForm)(
        posted if "notify" in posted else None, instance=Player.objects.get(pk=player.pk)
    )
    new_token = TokenForm(posted if "label" in posted else None, player)
    if valid := next((one for one in (form, mail, notify) if one.is_valid()), None):
        update(player, **valid.cleaned_data)
        messages.success(request, "Saved.")
    elif "resume" in posted:
        channel.resume(player)
        messages.success(request, "Mail is switched on again.")
    elif "test_device" in posted:
        _test_device(request)
    elif "forget_device" in posted:
        devices.forget(player.devices.filter(pk=int_parameter(request, "forget_device", 0)))
        messages.success(request, "That device will get no more notifications.")
    elif "days" in posted:
        _go_away(request)
    elif "revoke" in posted:
        player.tokens.filter(pk=int_parameter(request, "revoke", 0)).delete()
        messages.success(request, "The token was revoked.")
    elif "unmute" in posted:
        talk.set_muted(player, posted["unmute"], is_muted=False)
    elif new_token.is_valid():
        token = _issue_token(player, new_token)
    if posted and not (token or form.errors or mail.errors or notify.errors or new_token.errors):
        return redirect("settings")
    context = {
        "form": form,
        "mail": mail,
        "notify": notify,
        "devices": devices.signed_in_devices(player).annotate(last_sent_at=Max("pushes__sent_at")),
        "this_device": devices.of_browser(request).first(),
        "webhooks_off": player.webhooks.filter(is_on=False).count(),
        "why_mail_stopped": suppression.why_mail_stopped(player),
        "away_until": holidays.away_until(player),
        "days_left": holidays.days_left(player),
        "days_unbooked": holidays.days_unbooked(player),
        "token": token,
        "tokens": [(one, abilities_of(one.rights)) for one in player.tokens.order_by("pk")],
        "token_form": new_token,
        "blocked": blocks.blocked_by(player),
        "muted": talk.muted_by(player),
    }
    return render(request, "web/settings.html", context)


def _issue_token(player: Player, form: TokenForm) -> str | None:
    try:
        return issue_token(player, form.cleaned_data["label"], form.rights)[1]
    except Refusal as refusal:
        form.add_error(None, refusal.detail)
        return None


def _test_device(request: HttpRequest) -> None:
    own = devices.signed_in_devices(current_player(request))
    if device := own.filter(pk=int_parameter(request, "test_device", 0)).first():
        send_test(device)
        messages.success(request, f"A test is on its way to {device}. It takes a few seconds.")
    else:
        messages.error(request, "That device no longer gets notifications.")


def _go_away(request: HttpRequest) -> None:
    try:
        if (days := int_parameter(request, "days", -1)) < 0:
            raise BadInput("Type a whole number of days.")
        holidays.go_away(current_player(request), days)
        messages.success(request, "Enjoy your holiday." if days else "Welcome back.")
    except BadInput as refusal:
        messages.error(request, refusal.detail)


@login_required
@page_view
def download_data(request: HttpRequest) -> HttpResponse:
    """Send the player all that the service holds about them."""
    check_rate("exports", request.user.pk)
    return json_download(personal_data.export_data(current_player(request)), "spyhop-data.json")


@login_required
@page_view
def delete_account(request: HttpRequest) -> HttpResponse:
    """Delete the account, once its owner has typed its name."""
    if name_key(request.POST.get("name", "")) == current_player(request).name_key:
        personal_data.delete(current_player(request))
        logout(request)
        messages.success(request, "Your account has been deleted.")
        return redirect("lobby")
    return render(request, "web/delete_account.html", {"is_wrong": bool(request.POST)})
