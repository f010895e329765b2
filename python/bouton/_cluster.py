"""Solving in parts on a Dask cluster. The library's plan says which parts are wanted; Dask says where they run."""

import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from threading import Event
from typing import Any

from . import _native
from ._errors import Rejected, Unknown
from ._position import Notation
from ._work import Work

# How often a part may come back wrong, or be lost with its worker, before the solve is given up.
TRIES = 5

# The share of a worker's memory that its tasks may take together. Dask pauses a worker at 80%, and kills it at 95%.
WORKER_SHARE = 0.7
LEAST_MEMORY = 8 << 20


def worker_memory(wanted: int) -> int:
    """The memory for one task on this worker: what is wanted, or its share of what the worker's limit leaves."""
    from distributed import get_worker

    worker = get_worker()
    limit = worker.memory_manager.memory_limit
    if not limit:
        return wanted
    # What the worker holds at rest is the least that it has held.
    held = worker.monitor.get_process_memory()
    at_rest = vars(worker)["bouton_at_rest"] = min(held, vars(worker).get("bouton_at_rest", held))
    # A finished proof is copied as it is handed over, so the search has only half.
    share = (limit * WORKER_SHARE - at_rest) / worker.state.nthreads / 2
    return min(wanted, max(LEAST_MEMORY, int(share)))


@dataclass(frozen=True)
class Task:
    """All that a worker needs to solve any part of one question."""

    position: Notation
    misere: bool
    seconds: float
    memory: int

    def __call__(self, part: str) -> tuple[bytes | None, int]:
        work = Work({"memory": worker_memory(self.memory), "threads": 1, "progress": False})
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
        # Dask's own `wait` would need the client to be the default one.
        self.news = Event()

    def run(self, watch: Callable[[int], None]) -> None:
        """Work until no part is wanted. `watch` is told the positions searched, and may raise."""
        try:
            while wanted := self.plan.wanted():
                self.work_on(wanted)
                watch(self.nodes)
        finally:
            with suppress(Exception):
                self.drop(list(self.running))

    def work_on(self, wanted: list[str]) -> None:
        """Hand out parts, and collect those that come back within a moment."""
        try:
            self.need_cluster()
            self.hand_out(wanted)
            self.news.wait(0.2)
            self.news.clear()
            for part in [part for part, (future, _) in self.running.items() if future.done()]:
                self.need_cluster()
                self.collect(part)
        except (OSError, RuntimeError, CancelledError, AttributeError) as error:
            # These are how Dask fails when its scheduler goes in the middle of a call.
            if isinstance(error, OSError) or self.client.status != "running":
                raise self.closed() from error
            raise

    def need_cluster(self) -> None:
        if self.client.status != "running":
            raise self.closed()

    def closed(self) -> Unknown:
        kept = os.fspath(self.plan.keep())
        return Unknown(
            f"the cluster has closed; checkpoint={kept!r} goes on from the finished parts", "cluster"
        )

    def drop(self, parts: list[str]) -> None:
        if parts and self.client.status == "running":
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
                future.add_done_callback(lambda _: self.news.set())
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
