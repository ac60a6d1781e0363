"""A player's own pages: settings and their data."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.credentials import issue_token
from accounts.forms import MailForm, SettingsForm
from accounts.limits import check_rate
from accounts.models import Player
from accounts.names import name_key
from accounts.players import update
from games.engine.refusals import BadInput
from games.mail import following, suppression
from games.matches.clocks import holidays
from games.matches.play import talk
from games.web import personal_data
from games.web.view_helpers import download, me, number_in, page


@login_required
@page
def settings(request: HttpRequest) -> HttpResponse:
    player, posted, token = me(request), request.POST, None
    # A copy, so that a refused name does not show in the page's header.
    form = SettingsForm(
        posted if "save" in posted else None, instance=Player.objects.get(pk=player.pk)
    )
    mail = MailForm(posted if "mail" in posted else None, instance=Player.objects.get(pk=player.pk))
    if valid := next((one for one in (form, mail) if one.is_valid()), None):
        update(player, **valid.cleaned_data)
        messages.success(request, "Saved.")
    elif "resume" in posted:
        following.resume(player)
        messages.success(request, "Mail is switched on again.")
    elif "days" in posted:
        _go_away(request)
    elif "revoke" in posted:
        player.tokens.filter(pk=number_in(request, "revoke", 0)).delete()
        messages.success(request, "The token was revoked.")
    elif "unmute" in posted:
        talk.set_muted(player, posted["unmute"], is_muted=False)
    elif "label" in posted:
        _, token = issue_token(player, posted["label"].strip()[:60])
    if posted and not (token or form.errors or mail.errors):
        return redirect("settings")
    context = {
        "form": form,
        "mail": mail,
        "suspension": suppression.suspension_of(player),
        "away_until": holidays.away_until(player),
        "days_left": holidays.days_left(player),
        "days_unbooked": holidays.days_unbooked(player),
        "token": token,
        "tokens": player.tokens.order_by("pk"),
        "muted": talk.muted_by(player),
    }
    return render(request, "web/settings.html", context)


def _go_away(request: HttpRequest) -> None:
    try:
        if (days := number_in(request, "days", -1)) < 0:
            raise BadInput("Type a whole number of days.")
        holidays.go_away(me(request), days)
        messages.success(request, "Enjoy your holiday." if days else "Welcome back.")
    except BadInput as refusal:
        messages.error(request, refusal.detail)


@login_required
@page
def my_data(request: HttpRequest) -> HttpResponse:
    check_rate("exports", request.user.pk)
    return download(personal_data.copy_of(me(request)), "spyhop-data.json")


@login_required
@page
def delete_account(request: HttpRequest) -> HttpResponse:
    if name_key(request.POST.get("name", "")) == me(request).name_key:
        personal_data.delete(me(request))
        logout(request)
        messages.success(request, "Your account has been deleted.")
        return redirect("lobby")
    return render(request, "web/delete_account.html", {"is_wrong": bool(request.POST)})
