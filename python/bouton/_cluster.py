"""Solving in parts on a Dask cluster. The library's plan says which parts are wanted; Dask says where they run."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from . import _native
from ._errors import Rejected
from ._work import Work

# How often a part may come back wrong, or be lost with its worker, before the solve is given up.
TRIES = 5


@dataclass(frozen=True)
class Task:
    """All that a worker needs to solve any part of one question."""

    position: str
    misere: bool
    seconds: float
    memory: int

    def __call__(self, part: str) -> tuple[bytes | None, int]:
        work = Work({"memory": self.memory, "threads": 1, "progress": False})
        return _native.part(work.native(), self.position, self.misere, part, self.seconds)


class Farm:
    """Keeps a cluster busy with the parts that a plan wants."""

    def __init__(self, client: Any, plan: _native.Plan, task: Task) -> None:
        self.client, self.plan, self.task = client, plan, task
        self.nodes = 0
        # Each part under way, with its future and the workers that it is kept to, if any.
        self.running: dict[str, tuple[Any, set[str]]] = {}
        self.failures: Counter[str] = Counter()
        self.distrusted: set[str] = set()

    def run(self, watch: Callable[[int], None]) -> None:
        """Work until no part is wanted. `watch` is told the positions searched, and may raise."""
        from distributed import wait

        try:
            while wanted := self.plan.wanted():
                self.hand_out(wanted)
                futures = [future for future, _ in self.running.values()]
                with suppress(TimeoutError, CancelledError):
                    wait(futures, timeout=0.2, return_when="FIRST_COMPLETED")  # type: ignore[no-untyped-call]
                for part in [part for part, (future, _) in self.running.items() if future.done()]:
                    self.collect(part)
                watch(self.nodes)
        finally:
            self.drop(list(self.running))

    def drop(self, parts: list[str]) -> None:
        if parts:
            self.client.cancel([self.running.pop(part)[0] for part in parts])

    def hand_out(self, wanted: list[str]) -> None:
        threads = self.client.nthreads()
        trusted = threads.keys() - self.distrusted
        needed = set(wanted)
        self.drop(
            [p for p, (_, kept) in self.running.items() if p not in needed or (kept and not kept & trusted)]
        )
        # A second part for each thread keeps it busy while the client checks the first.
        for urgency, part in enumerate(wanted[: 2 * max(1, sum(threads.values()))]):
            if part not in self.running:
                kept = trusted if self.distrusted else set()
                future = self.client.submit(
                    self.task, part, pure=False, priority=-urgency, workers=kept or None
                )
                self.running[part] = future, kept

    def collect(self, part: str) -> None:
        from distributed import KilledWorker

        future, _ = self.running[part]
        try:
            proof, nodes = future.result(timeout=5)
            self.nodes += nodes
            self.plan.take(part, proof)
        except TimeoutError:
            # Its worker died with the result, and Dask is computing it again.
            return
        except (Rejected, KilledWorker, CancelledError) as error:
            if isinstance(error, Rejected):
                self.distrusted.update(self.client.who_has([future]).get(future.key, ()))
            self.failures[part] += 1
            if self.failures[part] == TRIES:
                error.add_note(f"The part {part} failed {TRIES} times.")
                raise
        del self.running[part]
