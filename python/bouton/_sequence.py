"""The Grundy values of heaps, the outcomes of a family of positions, and their periods."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Unpack

from . import _games, _native
from ._batch import each
from ._errors import BadInput
from ._games import Game
from ._position import Call, GameLike, Term
from ._result import Result
from ._rules import Rules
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


class Family(Sequence):
    """The answer of `family`. It iterates over the outcomes, and `found[n]` is that of the member N = n.

    It draws a plot, and `save` also writes `.csv` and `.json`.

    Attributes:
        outcomes: `"L"`, `"R"`, `"N"` or `"P"` for each member from `start` to `to`; None if it was out of reach.
            A draw is `"D"`, or such as `"L/D"` if only one starter is held to it.
        period: that of the outcomes. It is a theorem if `proved`, and otherwise a conjecture.
        exceptions: the members of which a theorem says nothing.
        values: those of the first members as text, if they were found.
        value_period: that of the values, which gain `saltus` each time.
        stopped: why the table ends early, if it does.
        findings: what is proved and what is conjectured, in sentences.
    """

    _optional = ("values", "value_period")
    start: int
    outcomes: list[str | None]
    exceptions: list[int]
    value_period: Period | None
    saltus: str | None
    stopped: str | None
    findings: list[str]

    def _convert(self) -> None:
        super()._convert()
        self.start = self._fields["from"]
        period = dict(self._fields.get("value_period") or {})
        self.saltus = period.pop("saltus", None)
        self.value_period = Period(**period) if period else None

    def _listed(self) -> list[Any]:
        return self.outcomes

    def __len__(self) -> int:
        return len(self.outcomes)

    def __getitem__(self, member: int | slice) -> Any:
        if isinstance(member, slice):
            first = self.start if member.start is None else max(member.start, self.start)
            stop = self.to + 1 if member.stop is None else min(member.stop, self.to + 1)
            return [self[number] for number in range(first, stop, member.step or 1)]
        if not self.start <= member <= self.to:
            raise IndexError(f"the table runs from {self.start} to {self.to}")
        return self.outcomes[member - self.start]

    def _lines(self) -> list[str]:
        rows = [[outcome or "?" for outcome in self.outcomes], self.values or []]
        shown = [" ".join(row[:MOST_SHOWN]) + " ..." * (len(row) > MOST_SHOWN) for row in rows if row]
        return [f"{self.rule}: who wins, from {self.start:,} to {self.to:,}", *shown, *self.findings]


def family(
    position: str,
    to: int | None = None,
    *,
    start: int | None = None,
    values: bool = False,
    misere: bool = False,
    each: float | None = None,
    rules: Rules | None = None,
    **settings: Unpack[Settings],
) -> Family:
    """Find who wins each member of a family, with a checked proof, and a theorem for every N where there is one.

    Args:
        position: one with `N` for a number, such as `"clobber (xo)^N"`; or `"subtraction 1,3|2,3"`.
        to: the last member of the table; 100 for a theorem, and otherwise the twelfth.
        start: the first member; heap 0, or the least N from 1 that gives a position.
        values: find the values too. A subtraction game has them unasked.
        misere: the player who has no move wins.
        each: the seconds after which a member counts as out of reach; 30 by default.
        rules: your own, and then `position` is only the board, such as `"2xN"`.
        settings: `proof`, `timeout`, `memory` and `progress`; see `Settings`.

    >>> family("domineering 3xN").findings
    ['Theorem: for every N from 4 on, Right wins.']
    """
    if each is not None and not each >= 0:
        raise BadInput(f"each is a number of seconds, 0 or more, and not {each!r}")
    first = None if start is None else natural("start", start, 63)
    last = None if to is None else natural("to", to, 63)
    text = position if rules is None else (f"@my.rules {position}", (("my.rules", rules.text),))
    with Work(settings) as work:
        return Family(_native.family(work.native(), text, (first, last), values, misere, each))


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
            of one heap, whose period can only be observed. A family, such as `"domineering 3xN"`, goes to `family`.
        to: the largest heap; 1,000 by default, and 20 for Wythoff's game.
        summary: for a built-in rule, leave the values out.
        settings: `proof`, `timeout`, `memory` and `progress`; see `Settings`.

    >>> sequence("kayles").period
    Period(start=71, length=12, proved=True)
    """
    if not isinstance(rule, str | Game):
        raise TypeError(f"expected the name of a rule or an @impartial function, not {rule!r}")
    if isinstance(rule, str) and _native.is_family(rule):
        return family(rule, to, **settings)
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
