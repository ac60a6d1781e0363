"""A variant's own page, and the list of a player's variants."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.analysis.playtests import findings, options_of, request_playtests
from games.common.api.links import site_address
from games.common.limits import client_of
from games.engine.refusals import Forbidden
from games.engine.words.variant_changes import describe_differences
from games.matches.rest.games import title_at
from games.variants import saving, selectors
from games.web.contexts.variants import variant_context
from games.web.error_pages import page_view
from games.web.request_input import optional_player


@page_view
def variant_list(request: HttpRequest, slug: str) -> HttpResponse:
    """List a title's built-in variants, and the visitor's own."""
    title = title_at(slug)
    rows = [
        (variant, describe_differences(title, variant))
        for variant in selectors.choices_for(title, request.user.pk)
    ]
    return render(request, "web/variants.html", {"title": title, "rows": rows})


@page_view
def variant_page(request: HttpRequest, slug: str, id: str) -> HttpResponse:
    """Show a variant to anyone who has its link."""
    title = title_at(slug)
    variant = selectors.variant_at(title, id)
    playtests = findings(title, options_of(title, variant))
    context = variant_context(title, variant) | {
        "playtests": playtests,
        "are_bots_playing": any(finding.is_running for finding in playtests),
        "link": site_address(request) + reverse("variant", args=[title.slug, variant.id]),
        "is_on_list": selectors.is_on_list(variant, request.user.pk),
    }
    return render(request, "web/variant.html", context)


@require_POST
@page_view
def take_off_list(request: HttpRequest, slug: str, id: str) -> HttpResponse:
    """Take a variant off its owner's list."""
    title = title_at(slug)
    variant = selectors.variant_at(title, id)
    if (owner := optional_player(request)) is None:
        raise Forbidden("not_yours", "Sign in to change your list of variants.")
    saving.take_off_list(owner, variant)
    messages.success(request, f"{variant.name} is off your list. Its link still works.")
    return redirect("variants", title.slug)


@require_POST
@page_view
def playtest(request: HttpRequest, slug: str, id: str) -> HttpResponse:
    """Have bots play a variant, and go back to its page."""
    title = title_at(slug)
    variant = selectors.variant_at(title, id)
    request_playtests(title, options_of(title, variant), client_of(request))
    return redirect(f"{reverse('variant', args=[title.slug, variant.id])}#playtest")
