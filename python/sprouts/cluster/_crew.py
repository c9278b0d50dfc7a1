"""The workers, as Ray actors."""

import os
import warnings
from dataclasses import dataclass
from typing import Any

import ray
from ray.exceptions import ActorDiedError, RayError, RayTaskError

from .. import _arguments, _native
from ..errors import LimitError, SproutsError

# Workers that keep dying, as when their machine has less memory than they were given, would never finish.
MAX_LOSSES_IN_A_ROW = 5


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What every worker is told."""

    misere: bool
    tree_lives: int | None
    threads: int
    memory: int | str | None

    def setup(self) -> _native.Setup:
        # Each takes its cores' share of half of its own machine.
        share = max(_native.usual_memory() * self.threads // max(os.cpu_count() or 1, self.threads), 32 << 20)
        memory = share if self.memory is None else self.memory
        return _arguments.setup(
            misere=self.misere,
            tree_lives=self.tree_lives,
            book=False,
            threads=self.threads,
            memory=memory,
            db=None,
        )


class SproutsWorker:
    """Keeps its table between jobs. When Ray restarts it, its first job tells it all again."""

    def __init__(self, terms: Terms) -> None:
        self._worker = _native.Worker(terms.setup())

    def version(self) -> str:
        return _native.VERSION

    def work(self, job: bytes) -> bytes | None:
        return self._worker.work(job)


class Crew:
    """Each worker has one call under way at all times: a job, or until it is up a greeting."""

    def __init__(self, size: int, terms: Terms) -> None:
        # A cluster may yet grow, so this is no error.
        if all(node["Resources"].get("CPU", 0) < terms.threads for node in ray.nodes()):  # type: ignore[no-untyped-call]
            warnings.warn(f"waiting for a node with {terms.threads} cores; none has so many", stacklevel=3)
        actor: Any = ray.remote(num_cpus=terms.threads, max_restarts=-1)(SproutsWorker)
        self._actors = [actor.remote(terms) for _ in range(size)]
        self._calls: dict[Any, int] = {}
        self._losses = [0] * size
        self.busy: set[int] = set()
        self.size = size
        self.lost_jobs = 0
        for worker in range(size):
            self._greet(worker)

    def _greet(self, worker: int) -> None:
        self._calls[self._actors[worker].version.options(max_task_retries=-1).remote()] = worker

    def give(self, worker: int, job: bytes) -> None:
        self._calls[self._actors[worker].work.remote(job)] = worker
        self.busy.add(worker)

    def wait(self, seconds: float) -> tuple[int, bytes | None, bool] | None:
        """The next worker to be heard of, its report if it has one, and whether it can take a job."""
        done, _ = ray.wait(list(self._calls), timeout=seconds)
        if not done:
            return None
        worker = self._calls.pop(done[0])
        had_job = worker in self.busy
        self.busy.discard(worker)
        try:
            answer = ray.get(done[0])
        except RayError as error:
            self._note_loss(worker, had_job, error)
            return worker, None, False
        if not had_job and answer != _native.VERSION:
            raise SproutsError(
                f"a worker has version {answer} of sprouts, and the coordinator {_native.VERSION}"
            )
        if had_job and answer is None:
            self._count_loss(worker, "It could not follow its coordinator.")
        elif had_job:
            self._losses[worker] = 0
        return worker, answer if had_job else None, True

    def _note_loss(self, worker: int, had_job: bool, error: RayError) -> None:
        if isinstance(error, RayTaskError) and isinstance(error.cause, LimitError):
            raise LimitError(f"{error.cause} in a worker") from None
        if isinstance(error, RayTaskError) or (isinstance(error, ActorDiedError) and not had_job):
            raise SproutsError(
                f"a worker failed. Does every node have this version of sprouts?\n{error}"
            ) from None
        if had_job:
            self._count_loss(worker, str(error))
        self._greet(worker)

    def _count_loss(self, worker: int, cause: str) -> None:
        self.lost_jobs += 1
        self._losses[worker] += 1
        if self._losses[worker] >= MAX_LOSSES_IN_A_ROW:
            raise SproutsError(f"a worker lost {MAX_LOSSES_IN_A_ROW} jobs in a row. The last time:\n{cause}")

    def close(self) -> None:
        for actor in self._actors:
            ray.kill(actor)
