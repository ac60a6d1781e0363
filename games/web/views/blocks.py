"""Blocking a player from their profile, and unblocking them there or in Settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.moderation import blocks
from games.web.error_pages import page_view
from games.web.request_input import current_player


@require_POST
@login_required(redirect_field_name=None)
@page_view
def change_block(request: HttpRequest) -> HttpResponse:
    player, posted = current_player(request), request.POST
    if "unblock" in posted:
        other = blocks.unblock(player, posted["unblock"])
        messages.success(request, f"You have unblocked {other}.")
    else:
        other = blocks.block(player, posted.get("block", ""))
        messages.success(request, f"You have blocked {other}. They are not told.")
    return redirect("profile", other.username) if "profile" in posted else redirect("settings")
