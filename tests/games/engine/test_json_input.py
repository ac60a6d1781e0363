import pytest

from games.engine.json_input import read_json
from games.engine.refusals import BadInput


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_json_reads_the_same_in_any_unicode_encoding(encoding):
    assert read_json('{"name": "Zoë"}\r\n'.encode(encoding), "It") == {"name": "Zoë"}


@pytest.mark.parametrize(
    ("source", "why"),
    [
        (b'{"a": 1,}', "line 1, column"),
        (b"[" * 17 + b"]" * 17, "nested more than 16"),
        (b"[" * 50_000, "nested more than 16"),
        (b'{"a": 1, "a": 2}', "appears twice"),
        (b"[NaN]", "NaN is not a number"),
        (b"9" * 5000, "too long"),
        (b'"\\ud800"', "not Unicode"),
        ('"Zoë"'.encode("cp1252"), "save it as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_json_is_refused_with_the_cause(source, why):
    with pytest.raises(BadInput, match=why):
        read_json(source, "It")
