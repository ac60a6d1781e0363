"""The page on which a player marks their account as a program."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.engine.refusals import Refusal
from games.matches.play import programs
from games.titles import TITLES
from games.web.error_pages import page_view
from games.web.request_input import current_player


class ProgramForm(forms.Form):
    is_program = forms.BooleanField(label="A program plays this account", required=False)
    offered_games = forms.MultipleChoiceField(
        choices={slug: title.name for slug, title in TITLES.items()},
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


@login_required
@page_view
def program_settings(request: HttpRequest) -> HttpResponse:
    """Show the form, and save it."""
    player = current_player(request)
    now = programs.show_settings(player)
    form = ProgramForm(
        request.POST if request.method == "POST" else None,
        initial={"is_program": now.is_program, "offered_games": now.offered_games},
    )
    form.fields["is_program"].disabled = now.is_permanent
    if form.is_valid():
        try:
            programs.change_settings(player, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("program-settings")
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    return render(request, "web/program_settings.html", {"form": form, "now": now})
