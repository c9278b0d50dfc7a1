import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the `sprouts` program, which `cargo test` builds."""
    program = os.environ.get("SPROUTS", ROOT / "target/debug/sprouts")
    return lambda *words: subprocess.run([program, *words], capture_output=True, text=True, check=False)
