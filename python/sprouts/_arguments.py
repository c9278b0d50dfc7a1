"""Arguments, made ready for the Rust half."""

import operator
import os
from decimal import Decimal
from typing import TypeAlias

from . import _native
from .errors import InputError

Path: TypeAlias = str | os.PathLike[str]


def count(name: str, value: int, least: int, most: int) -> int:
    if not least <= operator.index(value) <= most:
        raise InputError(f"{name} must be from {least} to {most}, not {value}")
    return value


def seconds(time_limit: float | str | None) -> float | None:
    if time_limit is None:
        return None
    # An exponent would be read as a unit.
    return _native.read_time(time_limit if isinstance(time_limit, str) else f"{Decimal(float(time_limit)):f}")


def setup(
    *,
    misere: bool,
    tree_lives: int | None,
    book: bool,
    threads: int | None,
    memory: int | str | None,
    db: Path | None,
) -> _native.Setup:
    return _native.Setup(
        bool(misere),
        None if tree_lives is None else count("tree_lives", tree_lives, 0, 14),
        bool(book),
        None if threads is None else count("threads", threads, 1, 1024),
        None if memory is None else str(memory),
        db,
    )


def depth(steps: int) -> int:
    return count("depth", steps, 1, 1000)


def question(
    setup: _native.Setup,
    *,
    nimber: bool,
    grundy: bool,
    time_limit: float | str | None,
    proof: Path | None,
    graph: Path | None,
    steps: int,
) -> _native.Question:
    return _native.Question(
        setup, bool(nimber), bool(grundy), seconds(time_limit), proof, graph, depth(steps)
    )
