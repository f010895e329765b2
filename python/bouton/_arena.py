"""Games in which play can go on for ever: arenas and parity games."""

from __future__ import annotations

import os
from typing import Any, Literal, Unpack

from . import _graphs, _native
from ._errors import BadInput
from ._proof import Path, Proof, Report
from ._result import Drawing, Player, Result, proof_of
from ._work import Settings, Work

MOST_SHOWN = 30


class ArenaAnswer(Result):
    """The answer of `arena`. It draws the regions and strategies; `save` also writes them as `.csv` or `.json`.

    Attributes:
        win: who wins an endless play, or `"parity"`.
        winners: for an arena, each position's `"left_first"` and `"right_first"`: `"left"`, `"right"` or `"draw"`.
            Where vertices have owners, each has its `"owner"` and its `"winner"`.
        vertices: for a parity game, how many it has.
        won_by_left: and how many of them Left (Even) wins.
        memory: how many states the strategies of `"left"` and `"right"` reach; 1 is no memory.
        memoryless: what Left wins with no memory, if that was asked for.
        memoryless_proof: the checked proof of those wins. That she wins no more is searched, not checked.
        rounds: the rounds of the fixed point, if `explain=True` asked for them.
    """

    _optional = ("winners", "vertices", "won_by_left", "won_by_right", "start", "memoryless", "rounds")
    win: str
    winners: dict[str, dict[str, str]] | None
    vertices: int | None
    won_by_left: int | None
    memory: dict[str, int]
    memoryless: dict[str, Any] | None
    memoryless_proof: Proof | None
    rounds: list[dict[str, Any]] | None
    seconds: float

    def __init__(self, solved: _native.Solved) -> None:
        super().__init__(solved.found())
        self._kept: _native.Solved | None = solved
        self.memoryless_proof = proof_of(solved.more())

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_kept": None}

    @property
    def _solved(self) -> _native.Solved:
        if self._kept is None:
            raise BadInput("an unpickled answer keeps only its fields and its proof")
        return self._kept

    def winner(self, position: object, first: Player = "left") -> Player | Literal["draw"]:
        """Who wins from a position. At a vertex its owner moves; in a parity game it is called by its id."""
        return self._solved.winner(str(position), first)

    def product(self) -> Drawing:
        """The picture of the product with memory: each turn once for each state that reaches it."""
        return Drawing(self._solved.more())

    def solution(self) -> str:
        """The solution of a parity game, in the format of PGSolver and Oink."""
        text = self._solved.solution()
        if text is None:
            raise BadInput('only a parity game has a solution file; render("csv") gives the strategies')
        return text

    def play(self, position: object = None, *, first: Player = "left") -> ArenaPlay:
        """A game from this position, or else from the start, in which the strategies can be followed."""
        return ArenaPlay(self._solved.play(None if position is None else str(position), first))

    def _lines(self) -> list[str]:
        if self.winners is None:
            return [f"A parity game: Left (Even) wins {self.won_by_left:,} of {self.vertices:,} vertices."]
        shown = list(self.winners.items())[:MOST_SHOWN]
        has_owners = "owner" in shown[0][1]
        first, second = ("owner", "winner") if has_owners else ("left_first", "right_first")
        rows = [("vertex", "owner", "winner") if has_owners else ("position", "Left starts", "Right starts")]
        rows += [(name, won[first], won[second]) for name, won in shown]
        width = max(len(row[0]) for row in rows)
        lines = [f"{name:{width}}  {left:11}  {right}" for name, left, right in rows]
        more = len(self.winners) - len(shown)
        memory = "States of memory: Left {left}, Right {right}.".format(**self.memory)
        return lines + [f"and {more:,} more"] * (more > 0) + [memory]


class ArenaPlay:
    """A game in progress on a solved arena."""

    def __init__(self, game: _native.ArenaPlay) -> None:
        self._game = game

    @property
    def position(self) -> str:
        """The present position."""
        return self._game.turn()[0]

    @property
    def mover(self) -> Player:
        """Whose turn it is."""
        return self._game.turn()[1]

    @property
    def winner(self) -> Player | Literal["draw"]:
        """Who wins from here with best play."""
        return self._game.turn()[2]

    @property
    def memory(self) -> str | None:
        """What the winner remembers now, if her strategy has memory."""
        return self._game.turn()[3]

    @property
    def moves(self) -> list[str]:
        """The positions to which the mover can go."""
        return self._game.moves()

    def move(self, position: object = None) -> str:
        """Go to a position, and give its name. With none, the mover follows her strategy if she is not lost."""
        if position is None:
            position = self._game.best_move() or self._game.stubborn_move()
        if position is None:
            why = "play has met a goal" if self._game.is_at_goal() else f"{self.mover.title()} has no move"
            raise BadInput(f"the game is over: {why}")
        return self._game.play(str(position))

    def undo(self) -> bool:
        """Take back the last move, and say whether there was one."""
        return self._game.undo()

    def __repr__(self) -> str:
        return f"At {self.position}, {self.mover.title()} to move."


def _source(given: Any) -> bytes | str:
    """The bytes of a file, or its path."""
    if _graphs.is_graph(given):
        return _graphs.arena(given).encode()
    if isinstance(given, str) and any(sign in given for sign in ("\n", "->", ";")):
        return given.encode()
    return given if isinstance(given, bytes) else str(os.fspath(given))


def arena(
    source: Path | bytes | Any,
    *,
    win: str | None = None,
    memoryless: bool = False,
    explain: bool = False,
    **settings: Unpack[Settings],
) -> ArenaAnswer:
    r"""Solve an arena or a parity game, with a checked proof.

    Args:
        source: the path or the text of an arena file, or of a parity game in the format of PGSolver; or a networkx
            graph. Each edge of a graph is a move of its `player`, `"left"` or `"right"`, or else of both. If
            the vertices are whole numbers with a `priority` and an `owner` (0 or 1), it is a parity game. If
            they all have an `owner` alone (`"left"` or 0, `"right"` or 1) and no edge has a `player`, each
            is its owner's, and vertices and edges may have `colours`.
        win: who wins an endless play: `"draw"` (the default), `"left"`, `"right"`, or what Left wants, such
            as `"inf(a) & inf(b)"`, `"reach(a)"` or `"avoid(a)"`.
        memoryless: also find what Left wins with no memory, by exhaustive search.
        explain: keep the rounds of the fixed point.
        settings: `proof`, `timeout`, `memory` and `progress`; see `Settings`.

    >>> hub = "left hub -> a, b\nright a -> hub\nright b -> hub"
    >>> arena(hub, win="inf(a) & inf(b)").winner("hub", first="left")
    'left'
    """
    with Work(settings) as work:
        return ArenaAnswer(_native.Solved(work.native(), _source(source), win, memoryless, explain))


def check_solution(game: Path | bytes | Any, solution: Path | bytes, **settings: Unpack[Settings]) -> Report:
    """Check a solution of a parity game, as PGSolver and Oink write them, and raise `Rejected` if it is wrong."""
    with Work(settings) as work:
        return Report.of(_native.check_solution(work.native(), _source(game), _source(solution)))
