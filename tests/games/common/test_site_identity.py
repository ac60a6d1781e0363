import pytest
from django.core.exceptions import ImproperlyConfigured
from django.template import Context, Template

from config.environment import variables
from games.common.site_identity import get_in_touch


def test_getting_in_touch_is_worded_with_or_without_an_address(settings):
    assert get_in_touch() == "Get in touch with the people who run this site."
    settings.SPYHOP_CONTACT = "o'neil@club.example"
    tag = Template("{% get_in_touch purpose %}")

    assert get_in_touch("To appeal") == "To appeal, write to o'neil@club.example."
    assert tag.render(Context({"purpose": ""}, autoescape=False)) == get_in_touch()
    assert tag.render(Context({"purpose": "<b>"})) == (
        '&lt;b&gt;, write to <a href="mailto:o&#x27;neil@club.example">'
        "o&#x27;neil@club.example</a>."
    )


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/nowhere/", "/manifest.webmanifest"])
def test_pages_bear_the_sites_name(client, db, settings, path):
    settings.SPYHOP_SITE_NAME = "Whale Club"

    page = client.get(path).content.decode()

    assert "Whale Club" in page
    assert "Spyhop" not in page


@pytest.mark.parametrize("name", ["[Club]", "2027", "a" * 41, "Club\x07"])
def test_a_name_that_mail_could_not_open_with_is_refused(monkeypatch, name):
    monkeypatch.setenv("SPYHOP_SITE_NAME", name)

    with pytest.raises(ImproperlyConfigured, match="SPYHOP_SITE_NAME must"):
        variables.site_name()
