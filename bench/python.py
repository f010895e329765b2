"""Times the Python package beside the command line, and a game written in Python beside plain memoisation.

pip install . && cargo build --release && python bench/python.py
"""

import argparse
import functools
import resource
import statistics
import subprocess
import time

import bouton

BUILT_IN = [
    ("solve", "domineering 8x8"),
    ("solve", "clobber 4x5"),
    ("value", "domineering 4x6"),
    ("turns", "domineering 5x5"),
]
HEAP = 2000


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


def race(name, ours, against, theirs, runs):
    """Alternates the sides, prints a row, and gives what they found."""
    times, found = ([], []), []
    for _ in range(runs):
        for side, job in zip(times, (ours, theirs), strict=True):
            started = cpu_seconds()
            found.append(job())
            side.append(cpu_seconds() - started)
    one, other = map(statistics.median, times)
    print(f"| {name} | {one:.3f} | {against} | {other:.3f} | {one / other:.2f} |", flush=True)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--bouton", default="target/release/bouton", help="the program to compare with")
    parser.add_argument("--runs", type=int, default=5)
    flags = parser.parse_args()
    print("| job | seconds | against | seconds | ours over theirs |\n|---|---|---|---|---|")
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
