"""A table in Tabletop Simulator, as the pairing routes see it."""

from tests.api import Api


def bearing(token):
    api = Api()
    api.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    return api


def collect(codes, status=200):
    return Api().post("pairings/token/", {"device_code": codes["device_code"]}, status)


def approve(player, match, codes, status=200):
    return player.act(match, "pairings", status, user_code=codes["user_code"])


def pair(player, match, beside=None):
    """Pair a seat with a new table, or with the one that holds the token `beside`."""
    codes = (beside or Api()).post("pairings/")
    approve(player, match, codes)
    return bearing(collect(codes)["token"])
