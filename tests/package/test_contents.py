"""What the tarball holds, its types, and what it does where there is no page."""

import json
import re
import tomllib

import pytest

from tests.processes import ROOT, run

pytestmark = pytest.mark.release


async def evaluate(application, script):
    done = await run("node", "--input-type=module", "--eval", script, cwd=application, check=True)
    assert done.stderr == ""
    return done.stdout.strip()


def test_it_has_lucies_version_needs_nothing_and_cannot_be_published(application):
    manifest = json.loads((application / "node_modules/lucie-race/package.json").read_text())
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert (manifest["version"], manifest["private"]) == (version, True)
    assert [key for key in manifest if "dependencies" in key.lower()] == []
    assert f"lucie-race-{version}.tgz" in (ROOT / "docs/embedding.md").read_text("utf-8")


async def test_the_application_and_the_manuals_examples_type_check(application):
    done = await run("node_modules/.bin/tsc", "--listFiles", cwd=application, check=True)
    assert {"Race.tsx", "example.js", "main.tsx", "types.tsx"} < set(
        re.findall(r"[\w.]+$", done.stdout, re.M)
    )
    assert str(ROOT) not in done.stdout


async def test_every_attribute_is_typed(application):
    script = 'console.log((await import("lucie-race")).LucieRace.observedAttributes.join(" "))'
    declared = (application / "node_modules/lucie-race/npm/types/element.d.ts").read_text()
    observed = set((await evaluate(application, script)).split())
    assert "race" in observed
    assert observed - set(re.findall(r"^  (\w+)\?:", declared, re.M)) == set()


async def test_a_server_renders_the_tag_and_gains_no_global(application):
    script = """
        import { createElement } from "react";
        import { renderToString } from "react-dom/server";
        const before = Reflect.ownKeys(globalThis);
        for (const name of ["lucie-race", "lucie-race/react", "lucie-race/headless"]) await import(name);
        console.log(Reflect.ownKeys(globalThis).filter((key) => !before.includes(key)));
        console.log(renderToString(createElement("lucie-race", { site: "gazette", locked: true })));
    """
    assert await evaluate(application, script) == '[]\n<lucie-race site="gazette" locked=""></lucie-race>'


async def test_a_node_without_websockets_is_told_what_to_do(application):
    script = """
        delete globalThis.WebSocket;
        const { joinRace } = await import("lucie-race/headless");
        await joinRace("http://127.0.0.1", "none").catch((error) => console.log(error.code, error.message));
    """
    assert re.fullmatch("no_websocket .*--experimental-websocket.", await evaluate(application, script))
