"""Solve one position on a Ray cluster. Its command is `python -m sprouts.cluster`."""

from importlib.util import find_spec

if find_spec("ray") is None:
    raise ImportError("sprouts.cluster needs Ray, so install the package with its extra: sprouts[cluster]")

from ._solve import ClusterSolution, Traffic, solve

__all__ = ["ClusterSolution", "Traffic", "solve"]
