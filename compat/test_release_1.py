"""Scripts written against release 1 still run, and its saved games are read as it read them."""

import hashlib
import http.client
import json
import os
import re
import runpy
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

import surface
from surface import RELEASE, ROOT, read

# These differ from run to run, or with the order of the search.
FREE = {"expansions", "seconds", "winning_child", "traffic"}

# A seed gives the same games only within one version.
PLAYED = {"sheet", "spots", "moves", "position", "record", "end", "winners"}


def assert_same_shape(new, old, at):
    assert type(new) is type(old), f"{at} was like {old!r}, and is {new!r}"
    if isinstance(old, dict):
        assert_kept(new, old, at, free=old)
    elif isinstance(old, list) and old:
        assert new, f"{at} is empty"
        assert_same_shape(new[0], old[0], f"{at}[0]")


def assert_kept(new, old, at, free=()):
    """Objects may have gained fields, and those named in `free` need only keep their shape."""
    if isinstance(old, dict):
        for name, value in old.items():
            assert name in new, f"{at} has lost `{name}`"
            (assert_same_shape if name in free else assert_kept)(new[name], value, f"{at}.{name}")
    elif isinstance(old, list):
        assert isinstance(new, list) and len(new) == len(old), f"{at} was {old!r}, and is {new!r}"
        for index, pair in enumerate(zip(new, old, strict=True)):
            assert_kept(*pair, f"{at}[{index}]", free)
    else:
        assert (type(new), new) == (type(old), old), f"{at} was {old!r}, and is {new!r}"


def test_released_fixtures_are_as_they_were():
    sums = dict(line.split("  ")[::-1] for line in (ROOT / "compat/SHA256SUMS").read_text().splitlines())
    own = [path for path in RELEASE.rglob("*") if path.is_file() and path.name != "README.md"]
    for name in sorted({*sums, *(path.relative_to(ROOT).as_posix() for path in own)}):
        assert hashlib.sha256((ROOT / name).read_bytes()).hexdigest() == sums.get(name), f"{name} was edited"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return surface.prepare(tmp_path_factory.mktemp("commands"))


# They run in order, as some read what others have written.
@pytest.mark.parametrize(("line", "old"), read("commands.json").items(), ids=read("commands.json"))
def test_command(line, old, folder):
    new = surface.run(line, folder)
    assert (new["status"], new["files"]) == (old["status"], old["files"])
    assert_kept(new["printed"], old["printed"], "output", PLAYED if " selfplay " in line else FREE)


def test_the_cluster_still_takes_an_address():
    usage = subprocess.check_output([sys.executable, "-m", "sprouts.cluster", "--help"], encoding="utf-8")
    assert re.search(r"^ +--address \w", usage, re.MULTILINE)


@pytest.mark.parametrize("game", read("replays.json"))
def test_stored_game(game):
    text, old = surface.stored_games()[game], read("replays.json")[game]
    new, saved = surface.replay(text), json.loads(text)
    # Release 1 left out the default names even where they tell who started, or who was a computer.
    if saved["first"] != 1 or any(seat["computer"] for seat in saved["seats"]):
        new["record"] = re.sub(r" \(((Player \d|Computer( \d)?|You)( - )?)+\)", "", new["record"], count=1)
    assert_kept(new, old, game)


@pytest.mark.parametrize(("name", "old"), read("python.json").items(), ids=read("python.json"))
def test_python_name(name, old):
    found = surface.find(name)
    if old is None:
        return
    new = {one["name"]: one for one in surface.parameters(found)}
    for one in old:
        now = new.pop(one["name"], {})
        assert one.items() <= now.items(), f"{one} is now {now}"
    assert all("default" in one for one in new.values()), "a new parameter has no default"


def test_python_program(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(RELEASE / "program.py")


@contextmanager
def serving(line, home):
    """Starts a server in `home`, and gives a way to ask it for a path."""
    variables = {name: value for name, value in os.environ.items() if name != "XDG_DATA_HOME"}
    options = {
        "cwd": home,
        "env": variables | {"HOME": str(home)},
        "stdout": subprocess.PIPE,
        "encoding": "utf-8",
    }
    with subprocess.Popen(surface.words_of(line), **options) as server:
        try:
            port = int(re.search(r"http://\S+:(\d+)/", server.stdout.readline())[1])

            def status(path, **headers):
                with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
                    connection.request(
                        "GET", path, headers={n.replace("_", "-"): v for n, v in headers.items()}
                    )
                    return connection.getresponse().status

            yield status
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("line", "hosts"),
    [
        ("sprouts --port 0 --no-open --data data --seed 1", [200, 403, 403]),
        ("sprouts play --port 0 --no-open --data data --seed 1", [200, 403, 403]),
        ("sprouts --port 0 --no-open --data data --lan", [200, 200, 403]),
        ("sprouts play --port 0 --no-open --data data --lan", [200, 200, 403]),
        ("sprouts serve --listen 127.0.0.1:0 --data data", [200, 200, 200]),
    ],
)
def test_routes(line, hosts, tmp_path):
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec_WebSocket_Version": "13",
        "Sec_WebSocket_Key": "A" * 22 + "==",
    }
    with serving(line, tmp_path) as status:
        assert [status("/health"), status("/")] == [200, 200]
        assert [status("/socket", **upgrade), status("/room", **upgrade)] == [101, 101]
        assert [status("/", Host=host) for host in ["localhost", "den.local", "example.org"]] == hosts
        assert status("/socket", Origin="http://example.org", **upgrade) == 403
    assert (tmp_path / "data").is_dir()


@pytest.mark.skipif(sys.platform == "win32", reason="the home folder cannot be replaced")
@pytest.mark.parametrize("line", ["sprouts --port 0 --no-open", "sprouts serve --listen 127.0.0.1:0"])
def test_the_data_folder_is_where_it_was(line, tmp_path):
    shared = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    with serving(line, tmp_path):
        assert (tmp_path / shared / "sprouts").is_dir()
