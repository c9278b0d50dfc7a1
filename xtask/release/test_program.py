"""The packed program, where systems differ: files, locks, ports and the way in. See `cargo xtask try`."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets.sync.client import connect

FOLDER = Path(os.environ["SPROUTS_FOLDER"])
IS_FOR_WINDOWS = (FOLDER / "sprouts.exe").exists()
IS_FOR_LINUX = sys.platform == "linux" and not IS_FOR_WINDOWS

# Only a failing test waits this long.
PATIENCE = 120

TEXT = {"cwd": FOLDER, "stdout": subprocess.PIPE, "encoding": "utf-8"}


def program(name="sprouts"):
    if not IS_FOR_WINDOWS:
        return [FOLDER / name]
    return [*([] if sys.platform == "win32" else [os.environ["WINE"]]), FOLDER / f"{name}.exe"]


def run(*arguments):
    return subprocess.run([*program(), *arguments], stderr=subprocess.PIPE, timeout=PATIENCE, **TEXT)


def result(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@contextmanager
def running(*arguments, name="sprouts"):
    with subprocess.Popen([*program(name), *arguments], stdin=subprocess.PIPE, **TEXT) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(data, name="sprouts"):
    """Gives the port."""
    with running("--no-open", "--data", data, name=name) as process:
        yield int(re.fullmatch(r"Sprouts is at http://127\.0\.0\.1:(\d+)/\n", process.stdout.readline())[1])


def get(port, path, host="127.0.0.1"):
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    connection.request("GET", path, headers={"Host": f"{host}:{port}"})
    response = connection.getresponse()
    return response.status, response.read()


def page(port, path="socket"):
    return connect(f"ws://127.0.0.1:{port}/{path}", proxy=None, open_timeout=PATIENCE)


def hear(page):
    event = json.loads(page.recv(PATIENCE))
    assert event["type"] not in ("error", "refused"), event
    return event


def ask(page, **command):
    page.send(json.dumps(command))
    return hear(page)


def test_a_game_against_the_computer_is_played_out_and_outlasts_the_program():
    seats = [{"name": "Zoë", "computer": None}, {"name": "", "computer": "easy"}]
    rules = {"spots": 3, "misere": False, "start_lines": 3, "new_lines": 3, "crossing": False}
    setup = {**rules, "move_limit": None, "seats": seats, "first": 0, "by_hand": False}
    with serving("played") as port, page(port) as tab:
        assert b"<title>Sprouts" in get(port, "/")[1]
        assert get(port, "/start.js")[0] == 200
        view = ask(tab, type="new_game", setup=setup, aspect=1.4)["view"]
        while view["mover"] is not None:
            if view["mover"] == 0:
                start = next(index for index, spot in enumerate(view["spots"]) if spot["reach"])
                ask(tab, type="pick", to=view["spots"][start]["reach"][0], **{"from": start})
                view = ask(tab, type="confirm")["view"]
            else:
                view = hear(tab).get("view", view)
    assert 6 <= len(view["lines"]) <= 8
    with serving("played") as port, page(port) as tab:
        assert ask(tab, type="hello", aspect=1.4)["view"]["lines"] == view["lines"]
    [game] = (FOLDER / "played" / "games").iterdir()
    for ending, signature in [("png", b"\x89PNG"), ("pdf", b"%PDF")]:
        assert run("render", game.relative_to(FOLDER), "-o", f"Zoë's game.{ending}").returncode == 0
        assert (FOLDER / f"Zoë's game.{ending}").read_bytes().startswith(signature)


def test_a_start_is_solved_and_its_proof_is_checked():
    for spots, outcome in [("11", "win"), ("12", "loss")]:
        # The second run replaces both files.
        solved = result("solve", spots, "--no-book", "--db", "known.spr", "--proof", "proof.spr")
        assert solved["outcome"] == outcome
        verified = run("verify", spots, "proof.spr")
        assert verified.returncode == 0 and outcome in verified.stdout, verified
    assert not list(FOLDER.glob("*.partial"))


def test_a_database_has_one_solver_at_a_time():
    with running("solve", "-", "--db", "shared.spr") as first:
        print(3, file=first.stdin, flush=True)
        assert "win" in first.stdout.readline()
        assert "another solver is using shared.spr" in run("solve", "4", "--db", "shared.spr").stderr
        first.stdin.close()
        assert first.wait(PATIENCE) == 0
    assert result("solve", "4", "--db", "shared.spr")["outcome"] == "win"


@pytest.mark.skipif(IS_FOR_LINUX, reason="case tells files apart there")
def test_a_proof_does_not_replace_its_database_under_other_capitals():
    assert "would overwrite the database" in run("solve", "4", "--db", "a.spr", "--proof", "A.spr").stderr


def test_a_busy_port_is_passed_over():
    with serving("ports") as usual:
        pass
    with socket.create_server(("127.0.0.1", usual)), serving("ports") as port:
        assert port != usual
        assert get(port, "/health")[0] == 200


def test_two_programs_never_share_a_port():
    # Windows and macOS let one listen on loopback where another listens on every address.
    for first, second in [("sprouts", "sprouts-class"), ("sprouts-class", "sprouts")]:
        with serving("first", name=first) as one, serving("second", name=second) as other:
            assert one != other


def test_only_the_copy_for_a_class_lets_other_devices_in():
    # The address is only named in a header, as another device would name this one.
    with serving("class") as port:
        assert get(port, "/", host="192.0.2.1")[0] == 403
    with serving("class", name="sprouts-class") as port, page(port, "class") as teacher:
        assert get(port, "/", host="192.0.2.1")[0] == 200
        code = ask(teacher, type="create", name="4b", address="")["invitation"]["room"]
    with serving("class", name="sprouts-class") as port, page(port, "class") as pupil:
        assert ask(pupil, type="attend", code=code)["attendance"]["class"] == "4b"


@pytest.mark.skipif(not IS_FOR_LINUX, reason="it is of the program for Linux")
def test_it_needs_no_library():
    linked = subprocess.run(["ldd", *program()], stderr=subprocess.STDOUT, **TEXT).stdout
    assert re.search("statically linked|not a dynamic executable", linked), linked


@pytest.mark.skipif(not IS_FOR_LINUX, reason="other systems give it a window")
def test_a_double_click_opens_a_terminal(tmp_path):
    # This terminal has no window, and the program ends in it for want of a data folder.
    (tmp_path / "xterm").write_text('#!/bin/sh\necho "In a terminal"\nshift\nexec "$@"\n')
    (tmp_path / "xterm").chmod(0o755)
    desktop = {"DISPLAY": "none", "PATH": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "xterm")}
    with (tmp_path / "log").open("w") as log:
        options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, "timeout": PATIENCE}
        subprocess.run(program(), env=desktop, start_new_session=True, **options)
    assert (tmp_path / "log").read_text().startswith("In a terminal\nerror: cannot keep games")
