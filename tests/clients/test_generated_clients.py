"""Clients that are generated from the served schema, with no settings, play both titles."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from config.openapi.operations import operations

pytestmark = [pytest.mark.any_database, pytest.mark.slow]

HERE = Path(__file__).parent
NODE_MODULES, PYTHON_TOOLS = HERE / "node_modules", HERE / ".venv" / "bin"


def run(*command, **settings):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def player(service):
    """The address, token and name that each client is given."""
    name, _, token = service.add_player()
    return service.url, token, name


def check_matches(service, output):
    api, played = service.client(), json.loads(output)
    records = [api.get(f"matches/{one['id']}/record/").json() for one in played]

    assert [record["game"] for record in records] == ["free-willy", "white-whale"]
    for one, record in zip(played, records, strict=True):
        moves = [e["data"]["move"] for e in record["events"] if e["type"] == "move.played"]
        assert record["result"]["reason"] == "played-out"
        assert one == {"id": record["id"], "moves": moves, "pieces": 2, "refusal": "not_active"}


@pytest.mark.skipif(
    not (shutil.which("node") and NODE_MODULES.exists()),
    reason="It needs Node.js, and `npm ci --prefix tests/clients`.",
)
def test_a_typescript_client_compiles_strictly_and_plays(service, player, tmp_path):
    for name in ("play.ts", "package.json"):
        shutil.copy(HERE / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    (tmp_path / "schema.json").write_bytes(service.client().get("schema/").content)
    tools = NODE_MODULES / ".bin"

    made = run(tools / "openapi-typescript", "schema.json", "-o", "spyhop.ts", cwd=tmp_path)
    flags = "--strict --target es2022 --module nodenext --skipDefaultLibCheck"
    run(tools / "tsc", *flags.split(), "play.ts", cwd=tmp_path)
    script = f"""import {{ playBoth }} from "./play.js";
        console.log(JSON.stringify(await playBoth(...{json.dumps(player)})));"""
    played = run("node", "--input-type=module", "--eval", script, cwd=tmp_path)

    assert not made.stderr
    check_matches(service, played.stdout)


@pytest.mark.skipif(not PYTHON_TOOLS.exists(), reason="`make test` installs the generator.")
def test_a_python_client_is_generated_whole_and_plays(service, player, tmp_path):
    schema = service.client().get("schema/")
    (tmp_path / "schema.json").write_bytes(schema.content)
    # The generator tidies its output with the ruff that it finds on the path.
    alone = {"PATH": f"{PYTHON_TOOLS}{os.pathsep}{os.defpath}", "PYTHONPATH": str(tmp_path)}
    flags = "--path schema.json --meta none --output-path spyhop_client --fail-on-warning"

    run("openapi-python-client", "generate", *flags.split(), cwd=tmp_path, env=alone)
    played = run("python", HERE / "play.py", *player, env=alone)

    functions = list(tmp_path.glob("spyhop_client/api/*/[!_]*.py"))
    assert len(functions) == len(operations(schema.json()))
    check_matches(service, played.stdout)
