"""Times `bouton synth` beside Spot and Knor on games in extended HOA, and compares their circuits."""

import argparse
import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

# It times itself, so that starting Python and loading Spot do not count.
SPOT = """
import spot, sys, time
started = time.process_time()
automaton = spot.automaton(sys.argv[1])
outputs = spot.get_synthesis_outputs(automaton)
if not automaton.acc().is_parity()[0]:
    automaton = spot.acd_transform(automaton)
game = spot.split_2step(automaton, outputs, True)
spot.set_synthesis_outputs(game, outputs)
gates = None
if spot.solve_game(game):
    machine = spot.solved_game_to_separated_mealy(game)
    spot.reduce_mealy_here(machine, False)
    circuit = spot.mealy_machine_to_aig(machine, "ite")
    circuit.to_str()
    gates = circuit.num_gates()
print(time.process_time() - started, gates)
"""


@dataclass
class Solved:
    seconds: float
    #: Of the controller's circuit; none if there is no controller.
    gates: int | None


Solver = Callable[[Path, int], Solved | None]


def run(command: list[str], cap: int) -> tuple[int, str, float]:
    """The status, the output and the CPU seconds of a program, which is ended after `cap` of those."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (cap, cap))

    with tempfile.TemporaryFile("w+") as output:
        child = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL, preexec_fn=limit)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return child.returncode, output.read(), usage.ru_utime + usage.ru_stime


def bouton(program: str) -> Solver:
    def solve(game: Path, cap: int) -> Solved | None:
        with tempfile.TemporaryDirectory() as folder:
            command = [program, "synth", str(game), "--output", f"{folder}/strategy.aag", "--json"]
            status, output, seconds = run(command, cap)
        if status == 1:
            sys.exit(f"the checker rejected the strategy for {game}")
        if status != 0:
            return None
        answer = json.loads(output)
        return Solved(seconds, answer["circuit"]["gates"] if answer["realizable"] else None)

    return solve


def spot(autfilt: str) -> Solver:
    def solve(game: Path, cap: int) -> Solved | None:
        python = Path(autfilt).resolve().with_name("python3")
        status, output, _ = run([str(python), "-c", SPOT, str(game)], cap + 1)
        if status != 0:
            return None
        seconds, gates = output.split()
        solved = Solved(float(seconds), None if gates == "None" else int(gates))
        return solved if solved.seconds <= cap else None

    return solve


def knor(program: str) -> Solver:
    def solve(game: Path, cap: int) -> Solved | None:
        status, output, seconds = run([program, "--bisim", "-a", str(game)], cap)
        if status not in (10, 20):
            return None
        headers = [line.split() for line in output.splitlines() if line.startswith("aag ")]
        return Solved(seconds, int(headers[0][5]) if status == 10 else None)

    return solve


def is_game(path: Path) -> bool:
    """A clone without Git LFS has pointers in the place of the largest games."""
    with path.open("rb") as file:
        return not file.read(40).startswith(b"version https://git-lfs")


def row(name: str, ours: list[Solved | None], theirs: list[Solved | None]) -> str:
    both = [(one, other) for one, other in zip(ours, theirs, strict=True) if one and other]
    gates = [
        (one.gates, other.gates) for one, other in both if one.gates is not None and other.gates is not None
    ]
    cells: list[object] = [name, sum(solved is not None for solved in theirs), len(both)]
    cells += [f"{sum(pair[side].seconds for pair in both):.2f}" for side in (1, 0)]
    cells += [f"{sum(pair[side] for pair in gates):,}" for side in (1, 0)]
    ratios = [(one + 1) / (other + 1) for one, other in gates]
    cells.append(f"{statistics.geometric_mean(ratios):.2f}" if ratios else "")
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the games, as files .ehoa at any depth")
    parser.add_argument("--bouton", default="target/release/bouton", help="the binary to time")
    parser.add_argument("--cap", type=int, default=60, help="CPU seconds for each game")
    parser.add_argument("--sample", type=int, help="take only so many games, at random")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()

    games = sorted(filter(is_game, options.folder.rglob("*.ehoa")))
    if options.sample:
        games = sorted(random.Random(options.seed).sample(games, options.sample))
    solvers = {"Bouton": bouton(options.bouton)}
    for name, program, solver in (
        [] if options.no_peers else [("Spot", "autfilt", spot), ("Knor", "knor", knor)]
    ):
        if found := shutil.which(program):
            solvers[name] = solver(found)
        else:
            print(f"{name} is left out: {program} is not on PATH", file=sys.stderr)

    results: dict[str, list[Solved | None]] = {name: [] for name in solvers}
    for game in games:
        found_here = {name: solve(game, options.cap) for name, solve in solvers.items()}
        print(game.name, *found_here.values(), sep="\t", file=sys.stderr)
        if len({solved.gates is None for solved in found_here.values() if solved}) > 1:
            sys.exit(f"the solvers disagree on {game}")
        for name, solved in found_here.items():
            results[name].append(solved)

    print(f"{len(games)} games, {options.cap} s each. Seconds and gates are of those that both solve.\n")
    print("| solver | solved | by both | its seconds | ours | its gates | ours | mean ratio of gates |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name, solved_by in results.items():
        print(row(name, results["Bouton"], solved_by))


if __name__ == "__main__":
    main()
