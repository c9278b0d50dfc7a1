"""Solve one position on a Ray cluster. Its command is `python -m sprouts.cluster`."""

import sys
from importlib.util import find_spec

if find_spec("ray") is None:
    # While `python -m` looks for its module, that is all that the arguments say.
    raise (SystemExit if sys.argv[:1] == ["-m"] else ImportError)(
        "sprouts.cluster needs Ray, so install the package with its extra: sprouts[cluster]"
    )

from ._solve import ClusterSolution, Traffic, solve

__all__ = ["ClusterSolution", "Traffic", "solve"]
