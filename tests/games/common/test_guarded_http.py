"""The guard on players' URLs. Only this file's own servers on loopback are ever connected to."""

import contextlib
import socket
import ssl
import subprocess
import threading
import time
from ipaddress import ip_network

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.environment import variables
from games.common import guarded_http
from games.common.guarded_http import ForbiddenUrl, Unreachable, check_url, origin_of, post
from tests.games.notices.push.mock_service import LOOPBACK, PushService

PRIVATE = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1"),
    *("100.64.0.1", "192.0.0.8", "198.18.0.1", "224.0.0.1", "255.255.255.255"),
    *("::1", "::", "fd00::1", "fe80::1", "fec0::1", "ff0e::1"),
    *("::ffff:10.1.2.3", "::10.1.2.3", "64:ff9b::a01:203", "2002:a01:203::", "2001::1"),
]
PUBLIC = "93.184.216.34"


@pytest.fixture
def dialled(monkeypatch):
    """The addresses that would have been connected to. None is."""
    addresses = []

    def refuse(address, *_):
        addresses.append(address)
        raise ConnectionRefusedError

    monkeypatch.setattr(socket, "create_connection", refuse)
    return addresses


@pytest.fixture
def name_server(monkeypatch):
    """A list of answers, each a list of addresses, for look-ups of any name that ends in .test."""
    answers, real = [], socket.getaddrinfo

    def look_up(host, port, *more, **options):
        if not host.endswith(".test"):
            return real(host, port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)
        return [(0, socket.SOCK_STREAM, 0, "", (address, port)) for address in answers.pop(0)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return answers


@pytest.fixture
def loopback_allowed(settings):
    settings.SPYHOP_WEBHOOK_NETWORKS = [ip_network(LOOPBACK)]


@pytest.mark.parametrize("address", PRIVATE)
def test_a_private_address_is_refused_as_a_literal_and_behind_a_name(dialled, name_server, address):
    name_server.append([address])

    with pytest.raises(ForbiddenUrl, match="private network"):
        check_url(f"https://[{address}]/" if ":" in address else f"https://{address}/")
    with pytest.raises(ForbiddenUrl, match="private network"):
        post("https://push.test/", b"", {})

    assert dialled == []


@pytest.mark.parametrize(
    "url",
    [
        *("https://2130706433/", "https://0x7f.1/", "https://127.1/", "http://push.test/"),
        *("ftp://push.test/", "https:///path", "https://push.test:0/", "https://push.test:x/"),
        *("https://me@push.test/", "https://push.test/a b", "https://push.test/\r\nHost: x"),
        *("https://[::1/", "https://a..test/", "https://push.test/" + "a" * 2000),
    ],
)
def test_a_malformed_or_disguised_url_is_refused(url):
    with pytest.raises(ForbiddenUrl):
        check_url(url)


def test_only_the_address_that_was_checked_is_dialled(dialled, name_server):
    name_server += [["10.1.2.3", PUBLIC], ["10.1.2.3"]]

    with pytest.raises(Unreachable):
        post("https://push.test/", b"", {})

    assert (dialled, name_server) == ([(PUBLIC, 443)], [["10.1.2.3"]])


def test_the_hosts_networks_allow_plain_http_there_and_nothing_else(
    loopback_allowed, dialled, name_server
):
    name_server += [["127.0.0.2"], [PUBLIC]]

    for cause in ("private network", "https://"):
        with pytest.raises(ForbiddenUrl, match=cause):
            post("http://push.test/", b"", {})

    assert dialled == []


def test_a_redirect_is_not_followed(loopback_allowed):
    with PushService() as first, PushService() as second:
        first.status, first.headers = 307, {"Location": second.origin}

        assert post(first.origin, b"hello", {}).status == 307
        assert ([one.body for one in first.received], second.received) == ([b"hello"], [])


def test_tls_checks_the_name_though_the_address_is_dialled(
    loopback_allowed, name_server, monkeypatch, tmp_path
):
    pem = tmp_path / "push.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=push"
    names = ["-addext", "subjectAltName=DNS:push.test", "-keyout", pem, "-out", pem]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    monkeypatch.setattr(guarded_http, "_tls", guarded_http._tls.__wrapped__)
    context, server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), PushService()
    context.load_cert_chain(pem)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    name_server += [["127.0.0.1"]] * 2

    with server:
        assert post(f"https://push.test:{server.server_port}/", b"", {}).status == 201
        with pytest.raises(Unreachable, match="SSLCertVerificationError"):
            post(f"https://other.test:{server.server_port}/", b"", {})

    assert [one.headers["Host"] for one in server.received] == [f"push.test:{server.server_port}"]


def test_an_answer_that_trickles_in_for_ever_is_cut_off(loopback_allowed, monkeypatch):
    monkeypatch.setattr(guarded_http, "TIMEOUT_SECONDS", 0.3)

    def trickle(listener):
        with contextlib.suppress(OSError), listener.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 201 Created\r\nSlow: ")
            while True:
                connection.sendall(b"x")
                time.sleep(0.02)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=trickle, args=[listener], daemon=True).start()
        with pytest.raises(Unreachable):
            post(f"http://127.0.0.1:{listener.getsockname()[1]}/", b"", {})


def test_an_origin_leaves_out_the_usual_port():
    assert origin_of("https://Push.Test:443/a?b") == "https://push.test"
    assert origin_of("https://push.test:8443/a") == "https://push.test:8443"


def test_the_setting_is_a_list_of_networks(monkeypatch):
    monkeypatch.setenv("NETWORKS", "10.0.0.0/8, fd00::/8")
    assert variables.networks("NETWORKS") == [ip_network("10.0.0.0/8"), ip_network("fd00::/8")]

    monkeypatch.setenv("NETWORKS", "10.0.0.0/8,lan")
    with pytest.raises(ImproperlyConfigured, match=r"NETWORKS must be networks .* 'lan'"):
        variables.networks("NETWORKS")
