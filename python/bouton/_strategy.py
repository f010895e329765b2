"""Strategies, and the census of turns."""

import os
from typing import Any, NamedTuple, Unpack

from . import _native
from ._errors import BadInput
from ._position import GameLike, Need, notation
from ._result import Drawing, Outcome, Player, Result, Winner, parse, result
from ._solve import heading, named
from ._work import Settings, Work


class Tree(NamedTuple):
    """The size of a strategy tree."""

    nodes: int
    leaves: int


class Table(NamedTuple):
    """The size of a strategy's table, which has a row for each position that the strategy can meet."""

    rows: int


class Strategy(Result):
    """The answer of `strategy`. It draws its tree, and `save` also writes the table, as `.csv` or `.json`.

    The proof is of who wins. The counts are computed, not checked; they are None if an invariant settles a game
    that is too large to count, and `reason` then says which limit was reached.

    Attributes:
        winner: `"left"`, `"right"` or `"draw"`.
        holder: in a draw, whose strategy it is: the starter's, who holds, and wins if her opponent errs.
        tree: one child at each of the winner's turns, and every child at the loser's.
        table: the same strategy with each position once.
        positions: all that the moves of either player can reach.
        invariant: the name of the invariant, where one is known.
        arithmetic: how it settles this position.
    """

    _optional = ("reason",)
    position: str
    play: str
    starter: Player
    winner: Winner
    holder: Player | None = None
    tree: Tree | None
    table: Table | None
    positions: int | None
    invariant: str | None
    arithmetic: str | None
    reason: str | None
    seconds: float

    def _convert(self) -> None:
        self.tree = self._fields["tree"] and Tree(**self._fields["tree"])
        self.table = self._fields["table"] and Table(**self._fields["table"])

    def rows(self) -> list[dict[str, Any]]:
        """The table. Each row has the `position`, the `mover`, her `move` or `replies`, and the `next` rows."""
        return list(parse(self.render("json"))["rows"])

    def draw(
        self,
        *,
        depth: int | None = None,
        shared: bool = False,
        max_nodes: int | None = None,
        max_leaves: int | None = None,
    ) -> Drawing:
        """A picture of as much of the tree as is asked for.

        Args:
            depth: cut it after this many moves.
            shared: draw each position once, however many lines lead to it.
            max_nodes: the most nodes to draw; 400 by default.
            max_leaves: the most leaves to draw side by side; 8 by default.
        """
        if self._found is None:
            raise BadInput("an unpickled strategy has no picture")
        return Drawing(self._found, depth=depth, shared=shared, max_nodes=max_nodes, max_leaves=max_leaves)

    def _lines(self) -> list[str]:
        lines = [
            heading(self.position, self.play),
            f"If {self.starter.title()} starts, {result(self.winner)}.",
        ]
        if self.holder:
            lines.append(f"This is how {self.holder.title()} holds it.")
        if self.tree and self.table:
            lines.append(f"  tree       {self.tree.nodes:,} nodes, {self.tree.leaves:,} leaves")
            lines.append(f"  table      {self.table.rows:,} rows, beside {self.positions:,} positions in all")
        else:
            lines.append(f"  not counted, since {self.reason or 'the figure carries the solver'}")
        return [*lines, f"  invariant  {self.invariant or 'none is known'}"]


def strategy(
    position: GameLike,
    *,
    first: Player = "left",
    misere: bool = False,
    smallest: bool = False,
    site: str | os.PathLike[str] | None = None,
    **settings: Unpack[Settings],
) -> Strategy:
    """Count and draw the winner's strategy, or in a draw the starter's: as a tree, a table and an invariant.

    Args:
        position: a string in the notation of the manual, a `Position` or a `Value`.
        first: who starts.
        misere: the player who has no move wins.
        smallest: find the smallest tree, rather than take the first winning move at each turn.
        site: a folder that `web/build` wrote. A large game is then not counted, and the figure that is
            saved as `.html` carries the solver.
        settings: `proof`, `timeout`, `memory` and `progress`; see `Settings`.

    >>> strategy("domineering 3x3").tree
    Tree(nodes=6, leaves=2)
    """
    with Work(settings) as work:
        text = notation(position, work, None if misere else Need("positions"), repeats=True)
        folder = None if site is None else os.fspath(site)
        found = _native.strategy(work.native(), text, first, misere, smallest, folder)
        return Strategy(found, **named(position))


KINDS = ("turns", "none", "forced", "settled", "deciding")
STAKES = ("win_at_stake", "draw_at_stake")


class Turns(Result):
    """The answer of `turns`. It draws a chart by move number, and `save` also writes `.csv` and `.json`.

    A turn is a position and a mover. The proof is of the outcome; the counts are computed, not checked.

    Attributes:
        turns: all that alternating play reaches, from either starter.
        none: those with no move.
        forced: those with one.
        settled: those with several moves and one verdict.
        deciding: those whose moves do not all have one verdict.
        longest_line: the most moves on one line of play.
        deciding_depth: the most deciding turns on one.
        forced_runs: under `"to_choice"` and `"to_end"`, how many runs of forced turns have each length.
        by_move: the counts for each move number.
        winners: under `"left_first"` and `"right_first"`, who wins, or `"draw"`. This and the next four are None
            unless the game can be drawn.
        moves: how many moves, over all turns, are `"winning"`, `"drawing"` and `"losing"`.
        all_drawing: the settled turns at which every move draws.
        win_at_stake: the deciding turns at which some move wins.
        draw_at_stake: those at which some moves draw and the rest lose.
    """

    position: str
    play: str
    outcome: Outcome | None
    turns: int
    none: int
    forced: int
    settled: int
    deciding: int
    longest_line: int
    deciding_depth: int
    forced_runs: dict[str, dict[int, int]]
    by_move: list[dict[str, int]]
    winners: dict[str, Winner] | None = None
    moves: dict[str, int] | None = None
    all_drawing: int | None = None
    win_at_stake: int | None = None
    draw_at_stake: int | None = None
    seconds: float

    def _convert(self) -> None:
        runs = self._fields["forced_runs"].items()
        self.forced_runs = {end: {int(length): n for length, n in counts.items()} for end, counts in runs}

    def _lines(self) -> list[str]:
        names = (*KINDS, *(STAKES if self.winners else ()), "longest_line", "deciding_depth")
        starts = [
            f"If {key.removesuffix('_first').title()} starts, {result(winner)}."
            for key, winner in (self.winners or {}).items()
        ]
        counts = [f"  {name.replace('_', ' '):<15}{self._fields[name]:>10,}" for name in names]
        return [heading(self.position, self.play), *starts, *counts]


def turns(position: GameLike, *, misere: bool = False, **settings: Unpack[Settings]) -> Turns:
    """Classify every turn of a game: none, forced, settled or deciding.

    >>> turns("toads TT..FF").forced
    26
    """
    with Work(settings) as work:
        text = notation(position, work, None if misere else Need("turns"), repeats=True)
        return Turns(_native.turns(work.native(), [text], misere), **named(position))


def compare_turns(*positions: GameLike, misere: bool = False, **settings: Unpack[Settings]) -> Drawing:
    """The censuses of several games side by side, as a chart or, by `render` and `save`, as a table."""
    if len(positions) < 2:
        raise BadInput("give at least two positions to compare")
    with Work(settings) as work:
        texts = [
            notation(position, work, None if misere else Need("turns"), repeats=True)
            for position in positions
        ]
        return Drawing(_native.turns(work.native(), texts, misere))
