"""What parts say of larger machines and larger boards. Run it where the package `bouton` is installed.

    python bench/cluster.py simulate "domineering 8x8" --part-time 0.02
    python bench/cluster.py sample "domineering 10x10" --part-time 2 --samples 20

`simulate` times each part once, on one thread with empty tables, and replays the plan on a virtual clock.
`sample` follows random lines of the proof down to a part, and scales its time by the replies that it stands for.
"""

import argparse
import heapq
import math
import random
import statistics
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import bouton
from bouton import _native
from bouton._cluster import Task
from bouton._work import Work

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.process_time()
    return work(), time.process_time() - started


def new_plan(position: str) -> _native.Plan:
    return _native.Plan(
        Work({"threads": 1, "progress": False}).native(), position, "left", False, False, None
    )


def replay(
    position: str, solve: Callable[[str], tuple[bytes | None, float]], workers: int, *, checks: bool
) -> float:
    """The seconds that so many workers take. With `checks`, one client checks every part that comes back."""
    plan, clock = new_plan(position), 0.0
    running: list[tuple[float, str]] = []
    while wanted := plan.wanted():
        busy = {part for _, part in running}
        for part in [part for part in wanted if part not in busy][: workers - len(running)]:
            heapq.heappush(running, (clock + solve(part)[1], part))
        ends, part = heapq.heappop(running)
        clock = max(clock, ends)
        if part in wanted:
            _, seconds = timed(lambda part=part: plan.take(part, solve(part)[0]))
            clock += seconds * checks
    return clock


def simulate(position: str, task: Task) -> None:
    parts: dict[str, float] = {}

    @cache
    def solve(part: str) -> tuple[bytes | None, float]:
        (proof, _), parts[part] = timed(lambda: task(part))
        return proof, parts[part]

    _, whole = timed(lambda: bouton.solve(position, first="left", threads=1, progress=False))
    print(
        f"In one piece: {whole:.1f} s\n\n| workers | search alone | with the client's checks |\n|--:|--:|--:|"
    )
    for workers in (100, 1000):
        times = [replay(position, solve, workers, checks=checks) for checks in (False, True)]
        print(
            f"| {workers} |",
            " | ".join(f"{seconds:.1f} s ({whole / seconds:.1f}x)" for seconds in times),
            "|",
        )
    print(f"\n{len(parts)} parts were timed, and took {sum(parts.values()):.0f} s in all.")


def sample(position: str, task: Task, samples: int) -> None:
    """Knuth's estimate of a tree, if the starter wins and her first choice always does.

    It counts a position once for each order of the moves that reach it. The second figure divides by the number of
    orders of the loser's moves, as if all of them met.
    """
    chance, high, low = random.Random(1901), [], []
    solve = cache(lambda part: timed(lambda: task(part)))
    for _ in range(samples):
        plan, part, weight = new_plan(position), "left", 1.0
        while (result := solve(part))[0][0] is None:
            plan.take(part, None)
            below = [child for child in plan.wanted() if child.startswith(f"{part}.")]
            part, weight = chance.choice(below), weight * len(below)
        high.append(weight * result[1])
        low.append(high[-1] / math.factorial(part.count(".") // 2))
    for name, estimates in ("no lines meet", high), ("all orders meet", low):
        error = statistics.stdev(estimates) / math.sqrt(samples)
        print(f"If {name}: {statistics.mean(estimates):,.0f} s (standard error {error:,.0f})")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mode", choices=["simulate", "sample"])
    parser.add_argument("position")
    parser.add_argument("--part-time", type=float, default=1.0)
    parser.add_argument("--samples", type=int, default=20)
    options = parser.parse_args()
    task = Task(options.position, False, options.part_time, 4 << 30)
    if options.mode == "simulate":
        simulate(options.position, task)
    else:
        sample(options.position, task, options.samples)


if __name__ == "__main__":
    main()
