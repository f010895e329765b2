"""Synthesis: a controller for a game in extended HOA."""

import os
from typing import Literal, Unpack

from . import _native
from ._proof import Path
from ._result import Result
from ._work import Settings, Work


class Synthesis(Result):
    """The answer of `synth`. `save` writes the winner's strategy as `.hoa` or `.aag`, or `render` gives that text.

    The strategy is a controller if there is one, and otherwise the environment's. It is its own `proof`, which
    `check` takes with `game=`.

    Attributes:
        realizable: whether a controller exists.
        inputs: the propositions that the environment sets.
        outputs: those that the controller sets.
        game_states: how many states the game's automaton has.
        states: how many the strategy has.
        circuit: its `"latches"` and `"gates"`, if `format="aag"` asked for a circuit.
    """

    realizable: bool
    inputs: list[str]
    outputs: list[str]
    game_states: int
    states: int
    circuit: dict[str, int] | None
    seconds: float

    def _lines(self) -> list[str]:
        states = f"{self.states:,} state{'s' * (self.states != 1)}"
        if self.realizable:
            return [f"Realizable: a controller with {states} wins."]
        return [f"Unrealizable: the environment beats every controller, by a strategy with {states}."]


def synth(
    source: Path | bytes, *, format: Literal["hoa", "aag"] = "hoa", **settings: Unpack[Settings]
) -> Synthesis:
    """Find whether a controller exists, with the winner's strategy as a checked proof.

    Args:
        source: the path or the text of a deterministic automaton in HOA, whose `controllable-AP` lists the outputs.
        format: the form in which the strategy is the proof: an automaton in HOA, or a circuit in AIGER.
        settings: `proof`, `timeout`, `memory` and `progress`; see `Settings`.

    >>> game = '''HOA: v1 Start: 0 AP: 2 "in" "out" controllable-AP: 1 Acceptance: 0 t
    ...     --BODY-- State: 0 [0&1 | !0&!1] 0 --END--'''
    >>> synth(game).realizable
    True
    """
    given: bytes | str
    if isinstance(source, str) and ("\n" in source or source.lstrip().startswith("HOA:")):
        given = source.encode()
    else:
        given = source if isinstance(source, bytes) else str(os.fspath(source))
    with Work(settings) as work:
        return Synthesis(_native.synth(work.native(), given, f"strategy.{format}"))
