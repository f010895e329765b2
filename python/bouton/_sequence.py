"""The Grundy values of heaps, and their period."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Unpack

from . import _games, _native
from ._batch import each
from ._errors import BadInput
from ._games import Game
from ._position import Call, GameLike, Term
from ._result import Result
from ._work import Settings, Work, natural

MOST_SHOWN = 30


class Period(NamedTuple):
    """From the heap `start` on, values come again after `length`: for ever if `proved`, and else as far as seen."""

    start: int
    length: int
    proved: bool


class Sequence(Result):
    """The answer of `sequence`: a list of Grundy values, which `numpy.asarray` takes.

    It draws a scatter plot, and `save` also writes `.csv`, `.json`, and `.txt` for an OEIS b-file. The proof covers
    every value, and the period if that is proved.

    Attributes:
        values: those of the heaps from 0 to `to`; for Wythoff's game, a list of rows; None in a summary.
        last: that of the heap `to`.
        period: the least period and its least start, or None if the last values do not repeat.
        matches: for a game written in Python, a built-in rule that has just its moves on these heaps, such as
            `"octal 0.77"`. `sequence` takes that much further, and can prove its period.
    """

    _optional = ("values", "matches")
    rule: str
    to: int
    values: list[Any] | None
    last: int
    period: Period | None
    matches: str | None
    seconds: float

    def _convert(self) -> None:
        self.period = self._fields["period"] and Period(**self._fields["period"])

    def _listed(self) -> list[Any]:
        if self.values is None:
            raise BadInput("a summary leaves the values out")
        return self.values

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return self.to + 1

    def __getitem__(self, heap: int | slice) -> Any:
        return self._listed()[heap]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._listed())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        if copy is False:
            raise ValueError("an array of the values is always a copy")
        return numpy.array(self._listed(), dtype=dtype)

    def _lines(self) -> list[str]:
        lines = [f"{self.rule}: the Grundy values of heaps 0 to {self.to:,}"]
        if self.values and isinstance(self.values[0], list):
            return lines + [
                " ".join(f"{value:2}" for value in row[:MOST_SHOWN]) for row in self.values[:MOST_SHOWN]
            ]
        if self.values:
            lines.append(" ".join(map(str, self.values[:MOST_SHOWN])) + " ..." * (self.to >= MOST_SHOWN))
        if self.period:
            how = "proved" if self.period.proved else "observed only"
            lines.append(f"Period {self.period.length:,} from heap {self.period.start:,}, {how}.")
        else:
            lines.append("No period is seen.")
        if self.matches:
            lines.append(
                f"On these heaps its moves are those of {self.matches}, so bouton.sequence({self.matches!r}, "
                "to=10**6) goes further, and can prove a period."
            )
        return lines


def of_calls(game: Game, calls: list[Call], work: Work) -> Sequence:
    """The values of some positions of an impartial game, under one proof."""
    text = " ".join([game._notation(calls, work), *(_games.name(Term(call)) for call in calls)])
    return Sequence(_native.sequence_of_graph(work.native(), game.__name__, text))


def sequence(
    rule: str | Game, to: int | None = None, *, summary: bool = False, **settings: Unpack[Settings]
) -> Sequence:
    """Find the Grundy values of the heaps from 0 to `to`, and whether they repeat, with a checked proof.

    Args:
        rule: such as `"octal 0.77"`, `"subtraction 1,3,4"`, `"grundy"` or `"wythoff"`; or an `@impartial` function
            of one heap, whose period can only be observed.
        to: the largest heap; 1,000 by default, and 20 for Wythoff's game.
        summary: for a built-in rule, leave the values out.
        settings: `proof`, `timeout`, `memory` and `progress`; see `Settings`.

    >>> sequence("kayles").period
    Period(start=71, length=12, proved=True)
    """
    if not isinstance(rule, str | Game):
        raise TypeError(f"expected the name of a rule or an @impartial function, not {rule!r}")
    to = natural("to", (20 if str(rule).strip().lower() == "wythoff" else 1000) if to is None else to, 63)
    with Work(settings) as work:
        if isinstance(rule, str):
            return Sequence(_native.sequence(work.native(), rule, to, summary))
        if rule.is_partizan:
            raise BadInput(f"{rule.__name__} is partizan, so it has no Grundy values; try bouton.value_many")
        calls = []
        for heap in range(to + 1):
            calls.append(Call(rule, rule._bind((heap,), None)))
            rule._nim_value(calls[-1], work)
        return of_calls(rule, calls, work)


def sequence_many(
    rules: str | Iterable[str],
    to: int = 1000,
    *,
    summary: bool = False,
    **settings: Unpack[Settings],
) -> list[Sequence]:
    """`sequence` for each built-in rule, as `solve_many` does it. In an octal code `?` is any digit.

    >>> [found.rule for found in sequence_many("0.?7", 200) if found.period and found.period.length == 12]
    ['octal 0.77']
    """
    last = natural("to", to, 63)
    swept = [
        rule for pattern in ([rules] if isinstance(rules, str) else rules) for rule in _native.sweep(pattern)
    ]

    def ask(batch: _native.Work, _: object, rule: GameLike) -> Sequence:
        return Sequence(_native.sequence(batch, str(rule), last, summary))

    return each(ask, swept, settings)
