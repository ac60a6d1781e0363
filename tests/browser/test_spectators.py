from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect


def test_a_spectator_sees_each_new_deadline_in_their_own_time_zone(device, service):
    name, _, token = service.add_player()
    player = service.client(token)
    body = {"game": "free-willy", "seats": [name] * 2, "clock": {"turn_seconds": 86_400}}
    match = player.post("matches/", json=body).json()
    page = device(timezone_id="Asia/Tokyo")
    # The first page tells the server the browser's zone.
    page.goto("/")
    page.goto(f"/matches/{match['id']}/")

    move = match["you"]["legal_moves"][0]["move"]
    after = player.post(f"matches/{match['id']}/moves/", json={"moves": [move]}).json()

    due = datetime.fromisoformat(after["deadline"]).astimezone(ZoneInfo("Asia/Tokyo"))
    shared = page.locator("#standing time[data-zone=UTC]")
    expect(shared).to_contain_text(f"{due:%a} {due.day} {due:%b, %H:%M} ")
