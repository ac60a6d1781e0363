"""Filling in and sending the forms that pages really show, as a browser with scripts off does."""

import copy
from dataclasses import dataclass
from urllib.parse import urljoin

import lxml.html
from django.apps import apps
from django.core import mail
from django.db import connection
from django.test import Client

from accounts.models import Player
from games.idempotency.models import SavedAnswer


def forms_on(address, html):
    """Each button that sends a form by POST: its labels, where it sends the form, and what."""
    page = lxml.html.fromstring(html)
    for button in page.xpath("//button[not(@type)] | //*[@type='submit']"):
        owner = f"//form[@id='{button.get('form')}']" if button.get("form") else "ancestor::form"
        for form in button.xpath(f"{owner}[@method='post']"):
            data = dict(form.form_values())
            if button.get("name"):
                data[button.get("name")] = button.get("value", "")
            action = urljoin(address, button.get("formaction") or form.get("action") or "")
            yield (button.get("value", ""), button.text_content().strip()), action, data


def read_form(address, html, button, fields):
    """Where a button sends its form, and what. `button` is how its value or its text begins."""
    found = sorted(forms_on(address, html), key=lambda one: not button or button not in one[0])
    for labels, action, data in found:
        if any(label.startswith(button) for label in labels):
            return action, data | fields
    raise AssertionError(f"{address} has no button {button!r}, only {[one[0] for one in found]}.")


class Browser(Client):
    def __init__(self, player=None):
        super().__init__(enforce_csrf_checks=True)
        if player:
            self.force_login(player)

    @property
    def player(self):
        """Who is signed in, as the next page would find it."""
        return Player.objects.filter(pk=self.get("/healthz").wsgi_request.user.pk).first()

    def copy(self):
        """This browser with the cookies that it has now, whatever answers it goes on to get."""
        twin = Browser()
        twin.cookies = copy.deepcopy(self.cookies)
        return twin

    def fill(self, page, button, /, **fields):
        """Fill in a form on a page, which is an address or an answer."""
        shown = self.get(page, follow=True) if isinstance(page, str) else page
        address = shown.wsgi_request.get_full_path()
        return Form(self, *read_form(address, shown.text, button, fields))

    def press(self, page, button, /, **fields):
        """Send a form, and go on to the page that it leads to."""
        return self.fill(page, button, **fields).send(follow=True)


@dataclass
class Form:
    browser: Browser
    action: str
    data: dict

    def send(self, browser=None, **how):
        for value in self.data.values():
            if hasattr(value, "seek"):
                value.seek(0)
        return (browser or self.browser).post(self.action, self.data, **how)


def everything():
    """All that a press could change, but for the saved answers themselves."""
    tables = [model for model in apps.get_models() if model is not SavedAnswer]
    rows = {}
    # In plain SQL, because building so many queries would take most of a test's time.
    with connection.cursor() as cursor:
        for model in tables:
            cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1")
            rows[model.__name__] = cursor.fetchall()
    return rows | {"mail": len(mail.outbox)}
