"""`EMAIL_URL` and Anymail's variables."""

import contextlib
import ssl
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail

from config.environment import mail
from games.mail.management.commands.mailcheck import check_webhook_packages
from tests.deployment.servers import program
from tests.games.mail.servers import Relay


@pytest.mark.parametrize(
    ("url", "kind"),
    [
        ("smtps://a%40b:p%2Fw@mx.test:465", ["EMAIL_USE_SSL"]),
        ("smtps://a%40b:p%2Fw@mx.test:587", ["EMAIL_USE_TLS"]),
        ("smtps://a%40b:p%2Fw@mx.test", ["EMAIL_USE_TLS"]),
        ("smtp+tls://a%40b:p%2Fw@mx.test:587", ["EMAIL_USE_TLS"]),
        ("smtp+ssl://a%40b:p%2Fw@mx.test:2465", ["EMAIL_USE_SSL"]),
        ("smtp://a%40b:p%2Fw@mx.test:25", []),
    ],
)
def test_smtps_is_tls_from_the_start_on_port_465_and_starttls_elsewhere(monkeypatch, url, kind):
    monkeypatch.setenv("EMAIL_URL", url)

    read = mail.mail_server()

    assert [name for name in read if name.startswith("EMAIL_USE")] == kind
    assert (read["EMAIL_HOST_USER"], read["EMAIL_HOST_PASSWORD"]) == ("a@b", "p/w")


@pytest.mark.parametrize(("port", "tls"), [(465, "ssl_context"), (587, "tls_context")])
def test_mail_goes_over_each_kind_of_tls(configure, settings, tmp_path, port, tls):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    command = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=mx"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(
        [program("openssl", "openssl"), *command.split(), *names], check=True, capture_output=True
    )
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    with contextlib.closing(Relay().start(**{tls: context})) as relay:
        configure(EMAIL_URL=f"smtps://127.0.0.1:{port}", SSL_CERT_FILE=str(certificate))
        # The real ports are for root alone.
        settings.EMAIL_PORT = relay.port

        send_mail("A code", "123", None, ["ana@example.org"])

    assert relay.taken[0].to == "ana@example.org"


@pytest.mark.parametrize(
    ("name", "value", "package", "extra"),
    [
        ("EMAIL_URL", "anymail://amazon_ses", "boto3", "amazon-ses"),
        ("ANYMAIL_RESEND_INBOUND_SECRET", "key", "svix", "resend"),
    ],
)
def test_a_missing_package_is_named_with_the_extra_that_brings_it(
    configure, monkeypatch, name, value, package, extra
):
    monkeypatch.setitem(sys.modules, package, None)

    with pytest.raises(ImproperlyConfigured) as refused:
        configure(**{name: value})
        assert name != "EMAIL_URL", "Only a site that could send nothing refuses to start."
        check_webhook_packages()

    assert f"pip install '.[{extra}]'" in str(refused.value)
    assert f"SPYHOP_EXTRAS={extra}" in str(refused.value)


def test_anymails_numbers_switches_and_objects_are_not_left_as_text(configure, settings):
    configure(
        ANYMAIL_REQUESTS_TIMEOUT="5",
        ANYMAIL_DEBUG_API_REQUESTS="False",
        ANYMAIL_SEND_DEFAULTS='{"track_clicks": false}',
        ANYMAIL_MAILJET_API_KEY="123",
    )

    assert settings.ANYMAIL == {
        "REQUESTS_TIMEOUT": 5,
        "DEBUG_API_REQUESTS": False,
        "SEND_DEFAULTS": {"track_clicks": False},
        "MAILJET_API_KEY": "123",
    }
    with pytest.raises(ImproperlyConfigured, match="ANYMAIL_SEND_DEFAULTS must be a JSON object"):
        configure(ANYMAIL_SEND_DEFAULTS="no")
