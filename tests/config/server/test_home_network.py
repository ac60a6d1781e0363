import pytest

from config.server import home_network
from games.engine.refusals import BadInput
from tests.service import Service, eventually

pytestmark = pytest.mark.any_database


def test_a_home_networks_address_is_preferred_to_a_virtual_one():
    adapters = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "10.0.0.4")]

    assert home_network.likeliest(adapters) == "10.0.0.4"
    assert home_network.likeliest([*adapters, ("wlan0", "192.168.1.20")]) == "192.168.1.20"
    with pytest.raises(BadInput, match="on no network"):
        home_network.likeliest([("lo", "127.0.0.1"), ("eth0", "169.254.3.3")])


def test_serving_the_home_network_prints_its_address_and_code_and_links_use_it(tmp_path):
    with Service(tmp_path, is_migrated=True) as site:
        try:
            address = f"http://{home_network.home_address()}:{site.port}"
        except BadInput:
            assert "on no network" in site.run("serve", "--lan", "--port", site.port).stderr
            return
        site.start("--lan")
        eventually(lambda: "become this site's admin" in site.log)

        assert f"serving at {address}/" in site.log
        assert home_network.qr_code(f"{address}/") in site.log
        assert address in site.client().get("games/free-willy/exports/tts/").text
