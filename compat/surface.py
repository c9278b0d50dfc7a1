"""What a script can see of the program and of the package. Run in a release's checkout, it records that."""

import dataclasses
import importlib
import inspect
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASE = ROOT / "compat/release-1"
PROGRAM = os.environ.get(
    "SPROUTS", Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "debug/sprouts")
)


def read(name):
    return json.loads((RELEASE / name).read_text(encoding="utf-8"))


def words_of(line):
    first, *rest = shlex.split(line)
    return [{"sprouts": PROGRAM, "python": sys.executable}[first], *rest]


def run(line, folder):
    """The status of a line of `commands.txt`, the JSON that it prints, and how its new files begin."""
    line, _, given = line.partition(" <<< ")
    before = set(folder.iterdir())
    done = subprocess.run(
        words_of(line), input=given.replace("\\n", "\n"), cwd=folder, capture_output=True, encoding="utf-8"
    )
    printed = [json.loads(row) for row in done.stdout.splitlines()] if "--json" in line else bool(done.stdout)
    made = [path for path in sorted(set(folder.iterdir()) - before) if path.name in line.split()]
    files = {path.name: path.read_bytes()[:4].decode("latin-1") for path in made}
    return {"status": done.returncode, "printed": printed, "files": files}


def prepare(folder):
    """Fills a folder with the files that the commands read."""
    for fixtures in ["crates/game/tests/fixtures", "crates/sprouts/tests/fixtures"]:
        shutil.copytree(ROOT / fixtures, folder, dirs_exist_ok=True)
    return folder


def stored_games():
    """The text of each saved game in the data folder and the browser's database, by its id."""
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(RELEASE.glob("data/**/games/*"))}
    [games] = [store["records"] for store in read("indexeddb.json")["stores"] if store["name"] == "games"]
    return texts | {game["key"]: game["value"]["text"] for game in games}


def replay(text):
    words = [PROGRAM, "replay", "-", "--json"]
    return json.loads(
        subprocess.run(words, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    )


def find(name):
    """A module of the package, or a name in one."""
    module, _, path = name.partition(":")
    found = importlib.import_module(module)
    for part in filter(None, path.split(".")):
        found = getattr(found, part)
    return found


def parameters(function):
    """The parameters that can be named, with a place unless they must be, and any default."""
    described = []
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        facts = {"name": one.name}
        if one.kind == one.POSITIONAL_OR_KEYWORD:
            facts["place"] = place
        if one.default is not one.empty:
            facts["default"] = repr(one.default)
        if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY):
            described.append(facts)
    return described


def public_names():
    """Each name, with its parameters if it can be called."""
    names = {}
    for module in ["sprouts", "sprouts.errors", "sprouts.cluster"]:
        items = vars(find(module))
        for name in items.get("__all__") or [name for name in items if not name.startswith("_")]:
            item = items[name]
            is_error = inspect.isclass(item) and issubclass(item, Exception)
            names[f"{module}:{name}"] = parameters(item) if callable(item) and not is_error else None
            if inspect.isclass(item) and not is_error:
                fields = (
                    [field.name for field in dataclasses.fields(item)]
                    if dataclasses.is_dataclass(item)
                    else []
                )
                for member in dir(item):
                    if not member.startswith("_") and member not in fields:
                        value = getattr(item, member)
                        names[f"{module}:{name}.{member}"] = parameters(value) if callable(value) else None
    return names


def record():
    def write(name, entries):
        rows = [
            f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}" for key, value in entries.items()
        ]
        (RELEASE / name).write_text("{\n" + ",\n".join(rows) + "\n}\n")

    lines = (RELEASE / "commands.txt").read_text(encoding="utf-8").splitlines()
    with tempfile.TemporaryDirectory() as folder:
        prepare(Path(folder))
        write("commands.json", {line: run(line, Path(folder)) for line in lines})
    write("replays.json", {game: replay(text) for game, text in stored_games().items()})
    write("python.json", public_names())


if __name__ == "__main__":
    record()
