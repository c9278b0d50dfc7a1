"""Solve, verify and draw Conway and Paterson's game of Sprouts.

>>> import sprouts
>>> sprouts.solve(5).outcome
'win'
"""

from ._game import Game
from ._native import VERSION as __version__
from ._position import Position
from ._solver import Solution, Solver, Verdict, merge, solve, verify
from .errors import InputError, LimitError, ProofError, SproutsError

__all__ = [
    "Game",
    "InputError",
    "LimitError",
    "Position",
    "ProofError",
    "Solution",
    "Solver",
    "SproutsError",
    "Verdict",
    "__version__",
    "merge",
    "solve",
    "verify",
]
