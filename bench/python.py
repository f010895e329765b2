"""Times the Python package beside the command line, and games written in Python beside other ways to solve them.

pip install . && cargo build --release && python bench/python.py

Connect Four races against `--release PYTHON`, an interpreter that has the released package.
"""

import argparse
import functools
import itertools
import operator
import resource
import statistics
import subprocess
import sys
import time

import bouton

BUILT_IN = [
    ("solve", "domineering 8x8"),
    ("solve", "clobber 4x5"),
    ("value", "domineering 4x6"),
    ("turns", "domineering 5x5"),
]
HEAP = 2000
SIZE = 4
EMPTY = ("",) * SIZE


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def plain_kayles():
    """The same loops, with each sum turned into a nim-sum by hand."""

    def options(n):
        for take in (1, 2):
            for a in range(n - take + 1):
                yield kayles(a) ^ kayles(n - take - a)

    @functools.cache
    def kayles(n):
        seen, mex = set(options(n)), 0
        while mex in seen:
            mex += 1
        return mex

    return [kayles(n) for n in range(HEAP + 1)]


def new_kayles():
    @bouton.impartial
    def kayles(n):
        for take in (1, 2):
            for a in range(n - take + 1):
                yield kayles(a) + kayles(n - take - a)

    return kayles


def looked_up():
    kayles = new_kayles()
    return [kayles(n).grundy for n in range(HEAP + 1)]


def proved():
    return bouton.sequence(new_kayles(), HEAP).values


def drop(columns, at, stone):
    return (*columns[:at], columns[at] + stone, *columns[at + 1 :])


def is_four(columns, at):
    """Whether the top stone of a column is one of four in a row."""
    height, stone = len(columns[at]) - 1, columns[at][-1]
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
        count = 1
        for sign in (1, -1):
            x, y = at + sign * across, height + sign * up
            while 0 <= x < SIZE and 0 <= y < len(columns[x]) and columns[x][y] == stone:
                count, x, y = count + 1, x + sign * across, y + sign * up
        if count >= 4:
            return True
    return False


def connect_four(first="left"):
    @bouton.partizan
    def connect(columns, player):
        for at in range(SIZE):
            if len(columns[at]) < SIZE:
                after = drop(columns, at, "x" if player == "left" else "o")
                if is_four(after, at):
                    yield bouton.WIN
                elif all(len(column) == SIZE for column in after):
                    yield bouton.DRAW
                else:
                    yield connect(after)

    return bouton.solve(connect(EMPTY), first=first, progress=False).winner


def connect_four_by_last_move():
    """As the release needs it. A win leaves nothing, and a full board is a loss for the starter, who is to move there.

    So this asks only whether the starter wins, which is half of what a draw needs.
    """

    @bouton.impartial
    def connect(columns, stone):
        for at in range(SIZE):
            if len(columns[at]) < SIZE:
                after = drop(columns, at, stone)
                yield 0 if is_four(after, at) else connect(after, "o" if stone == "x" else "x")

    return bouton.solve(connect(EMPTY, "x"), first="left", progress=False).winner


def race_connect_four(python, runs):
    """Each side is a process of its own, which times its one call."""
    times = {job: [] for job in ("connect_four()", "connect_four(None)", "connect_four_by_last_move()")}
    for _ in range(runs):
        for (job, seconds), program in zip(
            times.items(), (sys.executable, sys.executable, python), strict=True
        ):
            script = (
                f"import runpy, time; globals().update(runpy.run_path({__file__!r})); "
                f"started = time.process_time(); winner = {job}; print(winner, time.process_time() - started)"
            )
            winner, spent = subprocess.check_output([program, "-c", script], text=True).split()
            if winner != ("right" if "last_move" in job else "draw"):
                raise SystemExit(f"{job} says {winner}")
            seconds.append(float(spent))
    one, both, theirs = map(statistics.median, times.values())
    print_row("Connect Four 4x4 in Python, Left starts", one, "the release", theirs)
    print_row("the same for both starters", both, "the release, for one", theirs)


def print_row(name, ours, against, theirs):
    print(f"| {name} | {ours:.3f} | {against} | {theirs:.3f} | {ours / theirs:.2f} |", flush=True)


def race(name, ours, against, theirs, runs):
    """Alternates the sides, prints a row, and gives what they found."""
    times, found = ([], []), []
    for _ in range(runs):
        for side, job in zip(times, (ours, theirs), strict=True):
            started = cpu_seconds()
            found.append(job())
            side.append(cpu_seconds() - started)
    one, other = map(statistics.median, times)
    print_row(name, one, against, other)
    return found


def small_values():
    """Compares and adds the pairs of games born by day 2: each once, and then a million in all."""
    sides = ["", "0", "*", "1", "-1", "0,*"]
    values = {bouton.value(f"{{{left}|{right}}}") for left in sides for right in sides}
    pairs = list(itertools.product(sorted(values, key=repr), repeat=2))
    print("| job | microseconds, the first time | later |\n|---|---|---|")
    for name, job in (("`g <= h`", operator.le), ("`g + h`", operator.add)):
        times = []
        for count in (len(pairs), 1_000_000):
            started = cpu_seconds()
            for g, h in itertools.islice(itertools.cycle(pairs), count):
                job(g, h)
            times.append((cpu_seconds() - started) / count * 1e6)
        print(f"| {name} | {times[0]:.1f} | {times[1]:.1f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--bouton", default="target/release/bouton", help="the program to compare with")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--release", metavar="PYTHON", help="run only Connect Four, against this interpreter")
    parser.add_argument("--values", action="store_true", help="time only the arithmetic of small values")
    flags = parser.parse_args()
    if flags.values:
        small_values()
        return
    print("| job | seconds | against | seconds | ours over theirs |\n|---|---|---|---|---|")
    if flags.release:
        race_connect_four(flags.release, flags.runs)
        return
    for command, position in BUILT_IN:
        call = functools.partial(getattr(bouton, command), position, progress=False, threads=1)
        run = functools.partial(
            subprocess.check_output, [flags.bouton, command, position, "--json", "--threads", "1"]
        )
        race(f"`{command}` {position}", call, "the command line", run, flags.runs)
    for name, job in (("`.grundy`, with no proof", looked_up), ("`sequence`, proved and checked", proved)):
        found = race(
            f"Kayles in Python to {HEAP:,}: {name}", job, "`functools.cache`", plain_kayles, flags.runs
        )
        if any(values != found[0] for values in found):
            raise SystemExit("the two sides disagree")


if __name__ == "__main__":
    main()
