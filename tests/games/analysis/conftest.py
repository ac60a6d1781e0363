from tests.games.web.conftest import browser_of

__all__ = ["browser_of"]
