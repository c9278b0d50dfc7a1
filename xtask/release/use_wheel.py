"""A first use of the installed wheel. `cargo xtask try wheel` runs it in an empty folder."""

from pathlib import Path

import sprouts

package = Path(sprouts.__file__).resolve().parent
assert package.is_relative_to(Path.cwd().resolve()), package
assert (package / "py.typed").is_file()

solution = sprouts.solve(11, nimber=True, book=False, db="known.spr", proof="11.spr")
assert (solution.outcome, solution.nimber) == ("win", 1), solution
assert sprouts.verify(11, "11.spr").outcome == "win"
assert sprouts.solve(12, misere=True).outcome == "win"
assert "<svg" in sprouts.Position("0*2.AB|AB").svg()
print(f"The wheel works in {package}")
