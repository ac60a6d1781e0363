"""The page on which a variant is made.

All that is entered is in the page's address, so a reload or a lost answer loses nothing.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from games.analysis.playtests import findings, request_playtests
from games.common.limits import check_rate, client_of
from games.engine.contract.pasted_options import read_pasted_options
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import STANDARD_VARIANT, Variant
from games.engine.refusals import BadInput, Refusal
from games.matches.rest.games import title_at
from games.variants.saving import save_variant
from games.variants.selectors import variant_at
from games.web.contexts.board_editor import draft_context, scene_picture
from games.web.editor.board_draft import BoardDraft
from games.web.editor.variant_form import (
    VariantForm,
    filled_in,
    first_options,
    options_not_kept_apart,
)
from games.web.error_pages import page_view
from games.web.guests import as_player_or_guest
from games.web.options_form import opening_scene


@page_view
def editor(request: HttpRequest, slug: str) -> HttpResponse:
    """Show the editor as its address describes it, or act on one of its buttons."""
    title, not_kept = title_at(slug), []
    data: QueryDict = request.POST or request.GET
    check_rate("edits of variants", client_of(request))
    if "edited" not in data:
        source = variant_at(title, given) if (given := request.GET.get("from")) else None
        data = _first_entries(title, source)
        not_kept = options_not_kept_apart(title, source or STANDARD_VARIANT)
    form = VariantForm(title, data)
    notes = {"not_kept": not_kept, "refusal": ""}
    if request.POST:
        try:
            return _act(request, form)
        except Refusal as refusal:
            notes["refusal"] = refusal.detail
            _return_to_field(form, request.POST.get("action"), refusal)
    return render(request, "web/editor/page.html", _context(form) | notes)


def _first_entries(title: AnyTitle, source: Variant | None) -> QueryDict:
    draft = BoardDraft(title.board_editor) if title.board_editor else None
    if draft and source:
        draft.load(first_options(title, source)[draft.editor.option])
        draft.history.clear()
    return filled_in(title, source or STANDARD_VARIANT, draft)


def _act(request: HttpRequest, form: VariantForm) -> HttpResponse:
    """Do what a button asks. Raises a `Refusal`."""
    action, entries = request.POST.get("action"), request.POST.copy()
    if action == "paste":
        return _reopen(request, _with_pasted_options(form), "main")
    if action is None:
        return _reopen(request, entries, "board")
    if not form.is_playable:
        raise BadInput("Some things have to be put right first. They are marked in red.")
    if action == "playtest":
        request_playtests(form.title, form.options_at, client_of(request))
        return _reopen(request, entries, "playtest")
    saved = as_player_or_guest(
        request, lambda owner: save_variant(owner, form.title, **form.variant())
    )
    return redirect("variant", form.title.slug, saved.id)


def _return_to_field(form: VariantForm, action: str | None, refusal: Refusal) -> None:
    """Open the page where the refused text was typed, which is far down it."""
    if action == "paste":
        form.add_error("pasted", refusal.detail)
        form.fields["pasted"].widget.attrs["autofocus"] = True
    elif action == "save" and form.is_playable:
        form.fields["variant_name"].widget.attrs["autofocus"] = True


def _with_pasted_options(form: VariantForm) -> QueryDict:
    spec, draft = form.title.options, form.draft
    options = spec.chosen(read_pasted_options(spec, form.cleaned_data["pasted"], "That"))
    if not options:
        raise BadInput("Paste some options here first.")
    pasted = Variant(id="", name="", options=options, seat_counts=tuple(form.options_at))
    if draft:
        draft.load(first_options(form.title, pasted)[draft.editor.option])
    entries = filled_in(form.title, pasted, draft)
    for name in ("variant_name", "name"):
        entries[name] = form.cleaned_data[name]
    return entries


def _reopen(request: HttpRequest, entries: QueryDict, anchor: str) -> HttpResponse:
    for name in ("csrfmiddlewaretoken", "action", "pasted"):
        entries.pop(name, None)
    return redirect(f"{request.path}?{entries.urlencode()}#{anchor}")


def _context(form: VariantForm) -> dict[str, Any]:
    title = form.title
    context = {
        "title": title,
        "form": form,
        "playtests": findings(title, form.options_at) if form.is_playable else [],
    }
    if form.draft:
        return context | draft_context(form.draft, form.mistakes)
    seats, options = next(iter(form.options_at.items()))
    scene = opening_scene(title, options, seats)
    return context | {"picture": scene_picture(scene), "space_count": len(scene.spaces)}
