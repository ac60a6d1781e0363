import pytest

from tests.exports.tts.fake_web import InProcess
from tests.exports.tts.live.tables import Table, box_from


@pytest.fixture
def network(db):
    return InProcess()


@pytest.fixture
def table_for(network, ana):
    """A boxed table, for the most seats unless told otherwise, that is ready for Ana's match."""

    def table_for(match, seats=None, options=None, **people):
        match = ana.read(match)
        save = box_from(network, match["game"], seats, options)
        table = Table(save, network=network, **people)
        table.wait(0.25)
        return table.know_the_board(match) if match["view"] else table

    return table_for
