"""Many questions, with the tables that one leaves kept for the next."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, TypeVar, Unpack

from . import _native
from ._errors import Error
from ._position import GameLike, Need, Notation, notation
from ._proof import Path
from ._result import Player, Result
from ._solve import Answer, named, need
from ._value import Value, value_of
from ._work import Settings, Work

T = TypeVar("T")


def each(
    ask: Callable[[_native.Work, Notation, GameLike], T],
    games: Iterable[GameLike],
    settings: Settings,
    needed: Need | None = None,
) -> list[T]:
    if isinstance(games, str):
        raise TypeError("expected several positions, not one string")
    with Work(settings) as work, ThreadPoolExecutor(work.threads) as pool:
        batch = work.native(batch=True)

        def answer(text: Notation, game: GameLike) -> T:
            try:
                return ask(batch, text, game)
            except Error as error:
                error.add_note(f"while working on {str(game)[:200]}")
                raise

        try:
            asked = [pool.submit(answer, notation(game, Work(settings), needed), game) for game in games]
            return [question.result() for question in asked]
        finally:
            batch.cancel()
            pool.shutdown(cancel_futures=True)


def solve_many(
    positions: Iterable[GameLike],
    *,
    first: Player | None = None,
    misere: bool = False,
    all_moves: bool = False,
    **settings: Unpack[Settings],
) -> list[Answer]:
    """`solve` for each position, on `threads` threads (all cores by default) that share their tables.

    Each answer has a whole proof of its own. The memory limit holds for all together, and the time limit for each.

    >>> [answer.outcome for answer in solve_many(f"domineering 2x{n}" for n in range(1, 6))]
    ['L', 'N', 'N', 'R', 'L']
    """

    def ask(batch: _native.Work, text: Notation, game: GameLike) -> Answer:
        return Answer(_native.solve(batch, text, first, misere, all_moves), **named(game))

    return each(ask, positions, settings, need(first, misere, all_moves))


def value_many(games: Iterable[GameLike], **settings: Unpack[Settings]) -> list[Value]:
    """`value` for each game, as `solve_many` does it.

    >>> value_many(["cram 2x3", "cram 3x4"])
    [*, *]
    """
    return each(lambda batch, text, game: value_of(_native.evaluate(batch, text), game), games, settings)


class Case(Result):
    """What came of one case in a test file of MCGS.

    Attributes:
        result: `"passed"`, `"failed"`, `"solved"` (nothing was expected), `"skipped"`, `"unknown"`,
            `"rejected"` or `"error"`.
        detail: the answer, or the reason why there is none.
    """

    line: int
    command: str
    position: str | None
    result: Literal["passed", "failed", "solved", "skipped", "unknown", "rejected", "error"]
    detail: str

    def _lines(self) -> list[str]:
        return [f"{self.result} line {self.line}: {self.position or ''} {{{self.command}}}: {self.detail}"]


def run_test_file(path: Path, **settings: Unpack[Settings]) -> list[Case]:
    """Run the cases of a `.test` file of MCGS. The time limit holds for each."""
    with Work(settings) as work:
        return [Case(found) for found in _native.test_file(work.native(batch=True), path)]
