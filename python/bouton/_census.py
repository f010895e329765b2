"""Counts over all the small games of a kind."""

from typing import Any, Unpack

from . import _native
from ._result import Result
from ._work import Settings, Work, natural


class PointCensus(Result):
    """The answer of `census_point`. Each game has a proof of its own, which is checked and not kept.

    Attributes:
        graphs: how many labelled graphs there are.
        rows: for each number of `"routes"` that share no point, how many have the outcomes `"L"`, `"N"` and `"R"`.
        pairs: graphs with as many routes and links, of which Short wins one and Cut the other.
    """

    graphs: int
    rows: list[dict[str, int]]
    pairs: list[dict[str, Any]]
    seconds: float

    def _convert(self) -> None:
        self.checked = self._fields["proof"] is not None

    def __repr__(self) -> str:
        rows = [f"{row['routes']:6}{row['L']:12,}{row['N']:12,}{row['R']:12,}" for row in self.rows]
        proof = "Each game is proved and checked." if self.checked else "Not checked: no proof was written."
        return "\n".join([f"routes{'L':>12}{'N':>12}{'R':>12}", *rows, proof])


def census_point(points: int, *, max_degree: int | None = None, **settings: Unpack[Settings]) -> PointCensus:
    """Solve the point game on every graph of 2 to 8 points in which the ends are not adjacent.

    Args:
        points: how many each graph has, counting the two ends.
        max_degree: count only graphs in which no contested point has more neighbours than this.
        settings: see `Settings`.

    >>> census_point(6, max_degree=3).graphs
    8010
    """
    most = None if max_degree is None else natural("max_degree", max_degree, 32)
    with Work(settings) as work:
        return PointCensus(_native.census_point(work.native(), natural("points", points, 32), most))


class MemoryCensus(Result):
    """The answer of `census_memory`. Its counts are computed, not checked. A pair is a position and a mover.

    Attributes:
        games: the arenas: every choice of each player's moves, loops included.
        left_wins: the pairs that Left wins with memory, over all of them.
        pairs_needing_memory: those that she loses with none.
        games_needing_memory: the games that have such a pair.
    """

    games: int
    left_wins: int
    pairs_needing_memory: int
    games_needing_memory: int
    seconds: float

    def _lines(self) -> list[str]:
        names = ("games", "left_wins", "pairs_needing_memory", "games_needing_memory")
        return [f"{name.replace('_', ' '):<22}{self._fields[name]:>14,}" for name in names]


def census_memory(positions: int, targets: int, **settings: Unpack[Settings]) -> MemoryCensus:
    """Count how often Left needs memory to make the first `targets` of 1 to 4 positions all recur.

    >>> census_memory(2, 2).left_wins
    546
    """
    with Work(settings) as work:
        counts = natural("positions", positions, 32), natural("targets", targets, 32)
        return MemoryCensus(_native.census_memory(work.native(), *counts))
