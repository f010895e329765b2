"""The speed-up of a cluster, simulated from the measured parts of a solve. It needs the package `bouton`.

    python bench/cluster.py "domineering 8x8" --part-time 0.5 --workers 100

Each part is searched and checked once, on one thread with empty tables. The plan is then replayed on a virtual clock: a
worker searches a part, another checks it, and the client's own time counts too. The network takes no time.
"""

import argparse
import heapq
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import TypeVar

import bouton
from bouton import _native
from bouton._work import Work

T = TypeVar("T")


@dataclass(frozen=True)
class Part:
    """A part's proof, unless it was too hard; its steps; and the seconds of its search and its check."""

    proof: bytes | None
    steps: int
    seconds: float


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.process_time()
    return work(), time.process_time() - started


def new_work() -> _native.Work:
    return Work({"threads": 1, "progress": False}).native()


def measure(position: str, part_time: float, name: str) -> Part:
    def work() -> tuple[bytes | None, int]:
        proof, _ = _native.part(new_work(), position, False, name, part_time)
        return proof, _native.check_part(new_work(), position, False, proof) if proof else 0

    (proof, steps), seconds = timed(work)
    return Part(proof, steps, seconds)


def replay(position: str, part_time: float, measured: Callable[[str], Part], workers: int) -> float:
    """The seconds that so many workers take."""
    plan = _native.Plan(new_work(), position, "left", False, False, None)
    clock = 0.0
    running: list[tuple[float, str]] = []
    while plan.wanted():
        clock += timed(lambda: plan.split_ahead(part_time, workers))[1]
        wanted = plan.wanted()
        busy = {name for _, name in running}
        for name in [name for name in wanted if name not in busy][: workers - len(running)]:
            heapq.heappush(running, (clock + measured(name).seconds, name))
        ends, name = heapq.heappop(running)
        clock = max(clock, ends)
        part = measured(name)
        if name in wanted and part.proof:
            clock += timed(partial(plan.take_checked, name, part.proof, part.steps))[1]
        elif name in wanted:
            clock += timed(partial(plan.take, name, None))[1]
    return clock + timed(plan.finish)[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("position")
    parser.add_argument("--part-time", type=float, default=10.0)
    parser.add_argument("--workers", type=int, nargs="+", default=[100])
    options = parser.parse_args()
    parts: list[Part] = []

    @cache
    def measured(name: str) -> Part:
        parts.append(measure(options.position, options.part_time, name))
        return parts[-1]

    _, whole = timed(lambda: bouton.solve(options.position, first="left", threads=1, progress=False))
    print(f"In one piece: {whole:.1f} s")
    for workers in options.workers:
        seconds = replay(options.position, options.part_time, measured, workers)
        print(f"{workers} workers, simulated: {seconds:.2f} s, {whole / seconds:.1f} times as fast")
    print(f"{len(parts)} parts were timed, and took {sum(part.seconds for part in parts):.0f} s in all.")


if __name__ == "__main__":
    main()
