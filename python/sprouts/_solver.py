"""Solving on this machine, and checking proofs."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Literal

from . import _arguments, _native
from ._arguments import Path
from ._position import Position
from ._progress import Display


@dataclass(frozen=True, kw_only=True)
class Solution:
    """Who wins a position."""

    position: Position
    outcome: Literal["win", "loss"]
    """For the player to move."""
    nimber: int | None
    """If it was asked for."""
    winning_child: Position | None
    """The position after a winning move, if there is one."""
    expansions: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What a proof shows."""

    outcome: Literal["win", "loss"]
    nimber: int | None
    """If the proof goes that far."""
    checked: int
    """The lines that were needed, and so checked."""


class Solver:
    """Keeps what it finds from one question to the next.

    `threads` is one for each core, and `memory` (bytes, or a size such as "2G") half of the machine's, unless
    they are given. With `db`, it starts from the results in that file and saves new ones to it; the file is
    locked until the solver is closed or dropped. Without `book`, it uses no other stored results.
    """

    def __init__(
        self,
        *,
        misere: bool = False,
        book: bool = True,
        threads: int | None = None,
        memory: int | str | None = None,
        db: Path | None = None,
        tree_lives: int | None = None,
    ) -> None:
        self._setup = _arguments.setup(
            misere=misere, tree_lives=tree_lives, book=book, threads=threads, memory=memory, db=db
        )
        self._session = _native.Session(self._setup)

    def solve(
        self,
        position: Position | str | int,
        *,
        nimber: bool = False,
        proof: Path | None = None,
        time_limit: float | str | None = None,
        progress: bool = False,
    ) -> Solution:
        """Finds who wins, and writes a proof of it to the file `proof`.

        After Ctrl-C, or a `LimitError` at `time_limit` (seconds, or a time such as "10m"), the same call
        carries on. With `progress`, it says on standard error how it is going.
        """
        position, seconds, display = Position(position), _arguments.seconds(time_limit), Display()
        self._setup.check(bool(nimber), proof)
        try:
            show = display.show if progress else None
            found = json.loads(self._session.solve(position._native, bool(nimber), seconds, proof, show))
        finally:
            display.clear()
        child = found["winning_child"]
        return Solution(
            position=position,
            outcome=found["outcome"],
            nimber=found.get("nimber"),
            winning_child=None if child is None else Position(child),
            expansions=found["expansions"],
            seconds=found["seconds"],
        )

    def close(self) -> None:
        """Gives back the memory, and unlocks the database."""
        self._session.close()

    def __enter__(self) -> Solver:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def solve(
    position: Position | str | int,
    *,
    misere: bool = False,
    nimber: bool = False,
    proof: Path | None = None,
    time_limit: float | str | None = None,
    progress: bool = False,
    book: bool = True,
    threads: int | None = None,
    memory: int | str | None = None,
    db: Path | None = None,
    tree_lives: int | None = None,
) -> Solution:
    """Asks a new `Solver` one question."""
    position = Position(position)
    with Solver(
        misere=misere, book=book, threads=threads, memory=memory, db=db, tree_lives=tree_lives
    ) as solver:
        return solver.solve(position, nimber=nimber, proof=proof, time_limit=time_limit, progress=progress)


def verify(position: Position | str | int, proof: Path, *, misere: bool = False) -> Verdict:
    """Checks the file `proof` with none of the solver's code, and raises `ProofError` if it does not hold."""
    wins, nimber, checked = _native.verify(Position(position)._native, proof, bool(misere))
    return Verdict(outcome="win" if wins else "loss", nimber=nimber, checked=checked)
