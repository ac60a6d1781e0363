"""Players whom several tests share, so that each signs in only once."""

from functools import cache

from tests.browser.driving import sign_in


class Player:
    def __init__(self, service):
        self.name, self.link, token = service.add_player()
        self.api, self.cookies = service.client(token), None

    def create(self, game, *seats, **settings):
        body = {"game": game, "seats": seats, **settings}
        return f"matches/{self.api.post('matches/', json=body).raise_for_status().json()['id']}/"

    def do(self, match, action, **body):
        return self.api.post(f"{match}{action}/", json=body).raise_for_status().json()

    def play(self, match, *moves):
        return self.do(match, "moves", moves=moves)

    def open(self, device, match=None, **settings):
        page = device(**{"latency": 0, "reduced_motion": "reduce", **settings})
        if not self.cookies:
            sign_in(page, self.link)
            self.cookies = page.context.cookies()
        page.context.add_cookies(self.cookies)
        if match:
            page.goto(f"/{match}")
        return page


@cache
def players_of(service):
    return [Player(service) for _ in range(4)]
