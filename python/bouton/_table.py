"""Searching for interesting positions: every board within a size, and a table of values with one proof."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Literal, NamedTuple, Unpack

from . import _native
from ._position import Board, GameLike, Position, Sum, Term, notation, terms_of
from ._result import Outcome, Result
from ._work import Settings, Work, natural

MOST_SHOWN = 20


class Row(NamedTuple):
    """A position of a `ValueTable`. Its `value` is in the short notation, which `bouton.value` reads."""

    position: str
    value: str
    outcome: Outcome
    mean: Fraction
    temperature: Fraction
    checked: bool


class ValueTable(Result):
    """The values of many positions. One proof covers each value, outcome, mean and temperature.

    `save` writes `.csv`, `.jsonl` or `.json`, or a LaTeX table with pictures as `.tikz` or `.tex`.
    `pandas.DataFrame(table.rows)` takes the rows.
    """

    rows: list[Row]
    nodes: int
    seconds: float

    def _convert(self) -> None:
        self.rows = [
            Row(
                row["position"],
                row["value"],
                row["outcome"],
                Fraction(row["mean"]),
                Fraction(row["temperature"]),
                row["checked"],
            )
            for row in self._fields["rows"]
        ]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]

    def _lines(self) -> list[str]:
        lines = [
            f"{row.position} = {row.value}, temperature {row.temperature}" for row in self.rows[:MOST_SHOWN]
        ]
        more = len(self.rows) - len(lines)
        return [*lines, f"and {more:,} more"] if more else lines


def list_boards(frame: GameLike, *, negatives: bool = True, **settings: Unpack[Settings]) -> list[Position]:
    """Every connected board that fits in a position, up to the symmetries of its rules.

    Args:
        frame: one board. Each that is listed has some of its cells, with any of its symbols on them.
        negatives: whether a board and its negative are both listed.

    >>> list_boards("domineering 1x3")
    [domineering 1x1, domineering 1x2, domineering 1x3]
    """
    with Work(settings) as work:
        lines = _native.list_boards(work.native(), notation(frame, work), negatives)
    match terms_of(frame):
        case [Term(Board() as board)]:
            return [Sum((Term(board._replace(rows=line.split()[-1])),)) for line in lines]
    return [Sum((Term(line),)) for line in lines]


def value_table(
    positions: Iterable[GameLike],
    *,
    sort: Literal["temperature", "mean"] | None = None,
    top: int | None = None,
    **settings: Unpack[Settings],
) -> ValueTable:
    """The values of many positions, found over one table and checked in one proof. The limits hold for the whole.

    Args:
        positions: what to evaluate.
        sort: the figure whose highest rows come first.
        top: how many rows to keep.

    >>> value_table(list_boards("domineering 3x3"), sort="temperature")[0].temperature
    Fraction(3, 2)
    """
    if isinstance(positions, str):
        raise TypeError("expected several positions, not one string")
    rows = None if top is None else natural("top", top, 32)
    with Work(settings) as work:
        named = [(str(game), notation(game, work)) for game in positions]
        return ValueTable(_native.value_table(work.native(), named, sort, rows))
