"""A server's certificate is checked, and a host can trust a self-signed one."""

import contextlib
import ssl
import subprocess

import pytest
import redis
from aiosmtpd.controller import Controller
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection

from config.environment import variables
from games.common.redis_client import redis_client
from tests.deployment.servers import Process, lasting_port, program
from tests.games.mail.servers import Relay, is_listening
from tests.service import Service, eventually

pytestmark = pytest.mark.own_servers


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """Self-signed, for `localhost` and not for 127.0.0.1. The file holds its key too."""
    path = tmp_path_factory.mktemp("tls") / "self signed.pem"
    command = [program("openssl", "openssl"), "req", "-x509", "-noenc", "-subj", "/CN=localhost"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-keyout", "-"]
    command += ["-addext", "subjectAltName=DNS:localhost"]
    path.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
    return path


@pytest.fixture(scope="module")
def redis_port(certificate):
    port = lasting_port()
    command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--save", ""]
    command += ["--port", "0", "--tls-port", str(port), "--tls-auth-clients", "no"]
    command += ["--tls-cert-file", certificate, "--tls-key-file", certificate]
    server = Process(command, certificate.with_name("redis.log"), cwd=certificate.parent).start()
    with contextlib.ExitStack() as held:
        held.callback(server.stop)
        eventually(lambda: is_listening(port))
        yield port


def as_live_updates_do(settings):
    settings.REDIS_URL = variables.redis_url()
    with redis_client() as client:
        return client.ping()


def as_celery_does(settings):
    with Connection(variables.redis_url()) as broker:
        return broker.channel().client.ping()


@pytest.mark.parametrize("connect", [as_live_updates_do, as_celery_does])
@pytest.mark.parametrize(
    ("host", "query", "refusal"),
    [
        ("localhost", "", "self.signed"),
        ("localhost", "?ssl_ca_certs={}", None),
        ("127.0.0.1", "?ssl_ca_certs={}", "mismatch"),
        ("127.0.0.1", "?ssl_ca_certs={}&ssl_check_hostname=false", None),
        ("127.0.0.1", "?ssl_check_hostname=false", "self.signed"),
        ("127.0.0.1", "?ssl_cert_reqs=none", None),
        ("127.0.0.1", "?ssl_cert_reqs=CERT_NONE", None),
    ],
)
def test_redis_is_used_only_if_its_certificate_is_trusted_and_names_it(
    settings, monkeypatch, certificate, redis_port, connect, host, query, refusal
):
    monkeypatch.setenv("REDIS_URL", f"rediss://{host}:{redis_port}/0{query.format(certificate)}")

    if refusal:
        with pytest.raises(redis.ConnectionError, match=refusal):
            connect(settings)
    else:
        assert connect(settings)


def test_serve_names_the_way_to_trust_a_self_signed_redis_and_that_way_works(
    tmp_path, certificate, redis_port
):
    url = f"rediss://localhost:{redis_port}/0"
    with Service(tmp_path, is_migrated=True, REDIS_URL=url) as site:
        api = site.start().client(site.add_player()[2])
        made = api.post("matches/", json={"game": "free-willy", "seats": ["bot:casual"] * 2}).json()
        here = f"matches/{made['id']}/"
        eventually(lambda: "add ?ssl_ca_certs=/path/to/cert.pem to REDIS_URL" in site.log)
        assert api.get(here).json()["version"] == made["version"]
        site.kill_everything()

        site.env["REDIS_URL"] = f"{url}?ssl_ca_certs={certificate}"
        api = site.start().client()

        eventually(lambda: api.get(here).json()["version"] > made["version"])


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("ssl_cert_reqs=maybe", "must be required, optional or none"),
        ("ssl_ca_certs=nowhere.pem", "nowhere.pem: No such file"),
        (f"ssl_ca_certs={__file__}", "must be a file of certificates"),
    ],
    ids=["a wrong word", "no file", "not a certificate"],
)
def test_a_mistake_in_the_options_is_named(monkeypatch, query, cause):
    monkeypatch.setenv("REDIS_URL", f"rediss://:hunter2@localhost/0?{query}")

    with pytest.raises(ImproperlyConfigured, match=cause) as refusal:
        variables.redis_url()

    assert "hunter2" not in str(refusal.value)


def test_a_self_signed_mail_server_is_refused_until_ssl_cert_file_names_it(tmp_path, certificate):
    relay, context = Relay(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    server = Controller(relay, "127.0.0.1", relay.port, ready_timeout=60, tls_context=context)
    url = f"smtp+tls://localhost:{relay.port}"
    with Service(tmp_path, is_migrated=True, EMAIL_URL=url) as site:
        server.start()
        site.callback(server.stop)
        check = ("mailcheck", "--to", "ana@example.org", "--wait", "0")

        assert "SSL_CERT_FILE" in site.run(*check).stdout and not relay.taken
        site.env["SSL_CERT_FILE"] = str(certificate)
        site.run(*check)

        assert "ana@example.org" in [letter.to for letter in relay.taken]
