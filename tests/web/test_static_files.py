import re
import subprocess

import pytest

from scorekeeper.folders import STATIC
from scorekeeper.web.common import static_files

SCRIPTS = [name for name in static_files.files() if name.endswith(".js") and not name.startswith("vendor/")]
STRING_OR_COMMENT = re.compile(r"""/\*.*?\*/|(?<!\S)//[^\n]*|("(?:[^"\\\n]|\\.)*"|`[^`]*`)""", re.S)


@pytest.mark.parametrize("name", SCRIPTS)
def test_minifying_a_script_keeps_its_strings(name):
    source = (STATIC / name).read_text(encoding="utf-8")
    served = static_files.files()[name].decode()
    assert len(served) <= len(source)
    assert [text for text in STRING_OR_COMMENT.findall(source) if text not in served] == []


def test_a_script_with_a_nested_template_literal_is_served_as_it_is(tmp_path, monkeypatch):
    script = b'say(`Round: ${n > 1 ? `${n} tricks left` : "one"}`);'
    (tmp_path / "game.js").write_bytes(script)
    monkeypatch.setattr(static_files, "STATIC", tmp_path)
    assert static_files.files.__wrapped__()["game.js"] == script


@pytest.mark.node
def test_the_minified_scripts_are_valid():
    check = "for (const text of process.argv.slice(1)) new vm.SourceTextModule(text)"
    texts = [static_files.files()[name].decode() for name in SCRIPTS]
    done = subprocess.run(
        ["node", "--experimental-vm-modules", "-e", check, "--", *texts], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_all_styles_are_one_sheet():
    assert [name for name in static_files.files() if name.endswith(".css")] == ["style.css"]
    assert b'"Iowan Old Style"' in static_files.files()["style.css"]


def test_a_pad_preloads_the_scripts_that_its_keys_wait_for(app):
    client = app.test_client()
    game = client.post("/api/v1/games", json={"game": "zehntausend", "players": ["Ann", "Ben"]}).json
    addresses = re.findall(r'rel="modulepreload" href="([^"]+)"', client.get(game["url"]).text)
    names = [address.rpartition("/")[2] for address in addresses]
    assert {"pad.js", "queue.js", "editor.js", "keypad.js", "turn-table.js"} <= set(names)
    assert "large-view.js" not in names
    assert len(set(addresses)) == len(addresses)
    assert {client.get(address).status_code for address in addresses} == {200}


def test_set_up_preloads_the_scripts_of_its_form(app):
    page = app.test_client().get("/zehntausend").text
    names = re.findall(r'rel="modulepreload" href="[^"]+/([^"/]+)"', page)
    assert {"setup.js", "names.js", "morph.js"} <= set(names)
    assert "dice-helper.js" not in names


def test_a_game_needs_no_editor_of_its_own():
    assert static_files.module_graph("js/memory.js", "games/tricks/editor.js") == ["js/memory.js"]
