"""A script written against release 1. It reads every attribute, and uses every operator."""

import pickle
from pathlib import Path

import sprouts
from sprouts import cluster

assert isinstance(sprouts.__version__, str)

position = sprouts.Position("0*2.AB|AB")
assert position.lives == 8
assert position == sprouts.Position("AB.}0.0.BA.}]!") == sprouts.Position(str(position))
assert set((position + sprouts.Position(1)).lands) == {position, sprouts.Position("0")}
assert set(sprouts.Position(2).children()) == {sprouts.Position("0.AB|AB"), sprouts.Position("1a1a")}
assert sprouts.Position(2, start_lines=4).lives == 8

solution = sprouts.solve(5, nimber=True, book=False, proof=Path("5.spr"), time_limit="1m", memory="256M")
assert (solution.position, solution.outcome, solution.nimber) == (sprouts.Position(5), "win", 1)
assert solution.winning_child in sprouts.Position(5).children()
assert solution.expansions > 0 and solution.seconds >= 0
verdict = sprouts.verify(5, "5.spr")
assert (verdict.outcome, verdict.nimber) == ("win", 1) and verdict.checked > 0

with sprouts.Solver(misere=True, threads=1, memory=256 << 20, db="misere.spr", tree_lives=6) as solver:
    assert [spots for spots in range(1, 7) if solver.solve(spots, time_limit=60).outcome == "win"] == [
        1,
        5,
        6,
    ]
sprouts.Solver().close()

Path("game.txt").write_text("3+ (Ann - Bob) 1(4)1 1(5)4 2(6)3 II")
game = sprouts.Game.read("game.txt")
assert {game} == {sprouts.Game(game.record), sprouts.Game(str(game))}
assert (game.spots, game.misere, game.names) == (3, False, ["Ann", "Bob"])
assert (game.moves, game.end, game.winners) == (["1(4)1", "1(5)4", "2(6)3"], "resigned", [2])
assert [position.lives for position in game.positions()][:2] == [9, 8]
assert game.svg(1, coloured=False, numbered=False).startswith("<svg") and game._repr_svg_().startswith("<svg")
assert pickle.loads(pickle.dumps((game, position, solution))) == (game, position, solution)

# The book has the answer, so no cluster is started.
shared = cluster.solve(3, progress=False)
assert isinstance(shared, cluster.ClusterSolution) and isinstance(shared, sprouts.Solution)
traffic = shared.traffic
assert isinstance(traffic, cluster.Traffic) and shared.outcome == "win" and traffic.busy_seconds >= 0
assert traffic.jobs == traffic.lost_jobs == traffic.solved == traffic.bytes_in == traffic.bytes_out == 0

assert issubclass(sprouts.InputError, ValueError)
for error, call in [
    (sprouts.InputError, lambda: sprouts.Position("0.A")),
    (sprouts.LimitError, lambda: sprouts.solve(63, book=False, threads=1, time_limit=0.05)),
    (sprouts.ProofError, lambda: sprouts.verify(12, "5.spr")),
]:
    try:
        call()
    except sprouts.SproutsError as raised:
        assert isinstance(raised, error)
    else:
        raise AssertionError(f"no {error.__name__}")
