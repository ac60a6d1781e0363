import pytest

from tests.exports.tts.saves import drawn_once


@pytest.fixture(autouse=True)
def _each_picture_drawn_once(monkeypatch):
    """Every test starts with no picture stored, and a board takes a second to draw."""
    for name in ("picture_stores.file_of", "hosted_pictures.draw"):
        monkeypatch.setattr(f"exports.{name}", drawn_once)
