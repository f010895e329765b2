"""Positions: formal sums of built-in games and games written in Python."""

from __future__ import annotations

import re
from collections import Counter
from fractions import Fraction
from numbers import Rational
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from . import _graphs, _native
from ._errors import BadInput, Error
from ._proof import Path
from ._result import ALL_LABELS, Labels, Picture, Player
from ._work import Work

if TYPE_CHECKING:
    from ._games import Game
    from ._value import Value

GameLike: TypeAlias = "Position | Value | str | int | Fraction"

#: What the library reads: a text, or that with the rules that it names, each under its name.
Notation: TypeAlias = str | tuple[str, tuple[tuple[str, str], ...]]


class Need(NamedTuple):
    """How much of a lone position of a game written in Python a question needs, if it can be asked of one with a goal.

    Attributes:
        extent: what shows the `"result"`, or that of each of the first `"moves"`; all `"turns"` that alternating
            play reaches; or all `"positions"` that the moves of either player reach.
        first: who starts, if only one player does.
    """

    extent: Literal["result", "moves", "turns", "positions"]
    first: Player | None = None


class Call(NamedTuple):
    """A position of a game written in Python."""

    game: Game
    arguments: tuple[Any, ...]

    def __str__(self) -> str:
        return f"{self.game.__name__}({', '.join(map(repr, self.arguments))})"


class Board(NamedTuple):
    """A position under rules that were given as a string."""

    name: str
    rules: str
    rows: str

    def __str__(self) -> str:
        return f"@{self.name} {self.rows}"


class Term(NamedTuple):
    """One summand. A string is in the notation of the manual."""

    game: str | Value | Call | Board
    negated: bool = False

    def __str__(self) -> str:
        return _joined([_summand(self)])


class Position(Picture):
    """A game to ask questions about. `bouton.position` makes one, and so does calling a decorated function.

    Positions add, subtract, negate and multiply by whole numbers, among themselves and with values, numbers and
    strings. The sums are formal: nothing is simplified, and `==` says whether the summands are the same. To
    compare games, use `bouton.compare` or `bouton.value`.
    """

    __slots__ = ()

    def _terms(self) -> tuple[Term, ...]:
        raise NotImplementedError

    def __add__(self, other: GameLike) -> Position:
        terms = terms_of(other)
        return NotImplemented if terms is None else Sum(self._terms() + terms)

    def __radd__(self, other: GameLike) -> Position:
        terms = terms_of(other)
        return NotImplemented if terms is None else Sum(terms + self._terms())

    def __neg__(self) -> Position:
        return Sum(tuple(Term(game, not negated) for game, negated in self._terms()))

    def __sub__(self, other: GameLike) -> Position:
        terms = terms_of(other)
        return NotImplemented if terms is None else self + -Sum(terms)

    def __rsub__(self, other: GameLike) -> Position:
        return (-self).__radd__(other)

    def __mul__(self, copies: int) -> Position:
        if not isinstance(copies, int):
            return NotImplemented
        return Sum((-self if copies < 0 else self)._terms() * abs(copies))

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return Counter(self._terms()) == Counter(other._terms())

    def __hash__(self) -> int:
        return hash(frozenset(self._terms()))

    def __repr__(self) -> str:
        return _joined([_summand(term) for term in self._terms()])

    def __reduce__(self) -> tuple[Any, ...]:
        return Sum, (self._terms(),)

    @property
    def grundy(self) -> int:
        """The Grundy value of an impartial position.

        For a game written in Python this is a quick look-up, which the mex rule fills in and **no proof covers**.
        `bouton.value` and `bouton.sequence` give the same values with a checked proof.
        """
        from ._value import value

        total = 0
        with Work({}) as work:
            for game, _ in self._terms():
                if isinstance(game, Call):
                    nimber = None if game.game.is_partizan else game.game._nim_value(game, work)
                else:
                    nimber = value(Sum((Term(game),)) if isinstance(game, Board) else game).nimber
                if nimber is None:
                    raise BadInput(f"{game} is not impartial, so it has no Grundy value; try bouton.value")
                total ^= nimber
        return total

    def diagram(self) -> str:
        """The boards with their coordinates, as text."""
        with Work({}) as work:
            return _native.diagram(notation(self, work, Need("turns")))

    def _file(self, name: str, labels: Labels) -> str:
        with Work({}) as work:
            return _native.draw(notation(self, work, Need("turns")), name, labels)

    def _repr_svg_(self) -> str | None:
        # Showing a position must not set off a walk through all of its game.
        if any(isinstance(term.game, Call) for term in self._terms()):
            return None
        try:
            return self._file("file.svg", ALL_LABELS)
        except Error:
            return None


class Sum(Position):
    __slots__ = ("_summands",)

    def __init__(self, terms: tuple[Term, ...]) -> None:
        self._summands = terms

    def _terms(self) -> tuple[Term, ...]:
        return self._summands


class Drawn(Picture):
    """The picture of a position that `draw` gives."""

    def __init__(self, text: Notation, coordinates: bool) -> None:
        _native.validate(text)
        self._notation = text
        self._coordinates = coordinates

    def _file(self, name: str, labels: Labels) -> str:
        caption, key, coordinates = labels
        return _native.draw(self._notation, name, (caption, key, coordinates and self._coordinates))


def terms_of(game: object) -> tuple[Term, ...] | None:
    """The summands of anything that stands for a game. The number 0 has none, so that `sum` works."""
    from ._value import Value

    if isinstance(game, Position):
        return game._terms()
    if isinstance(game, str):
        _native.validate(game)
        return (Term(game.strip()),)
    if isinstance(game, Value):
        return (Term(game),)
    if isinstance(game, Rational):
        return terms_of(f"{game.numerator}/{game.denominator}".removesuffix("/1")) if game else ()
    return None


def _summand(term: Term) -> tuple[str, bool, bool]:
    text = str(term.game)
    # A board may hold a sign, which ends it only if a space comes first.
    signs = r"\s[-+±]|[)}&]" if text[0].isalpha() or text[0] == "@" else "[-+±&]"
    return text, term.negated, not isinstance(term.game, Call) and re.search(signs, text) is not None


def _joined(summands: list[tuple[str, bool, bool]]) -> str:
    """Texts, each perhaps negated and perhaps in need of brackets, as one sum."""
    if len(summands) == 1 and not summands[0][1]:
        return summands[0][0]
    words = [f"{'+-'[negated]} {f'({text})' if brackets else text}" for text, negated, brackets in summands]
    return " ".join(words).removeprefix("+ ") or "0"


def notation(game: GameLike, work: Work, need: Need | None = None, *, repeats: bool = False) -> Notation:
    """What the library is to read.

    With no `need`, a game written in Python is listed whole, and refused if it has a goal. Only a count of moves
    needs the `repeats` of an option that was yielded.
    """
    from ._games import name

    if isinstance(game, str):
        return game
    terms = terms_of(game)
    if terms is None:
        hint = "; call it to get a position" if callable(game) else ""
        raise TypeError(
            f"expected a position, a value, a number or a string, not {type(game).__name__}{hint}"
        )
    match terms:
        case [Term(Call() as call, False) as term] if need:
            return f"{call.game._needed(call, work, need, repeats)} {name(term)}"
    held: dict[str, str] = {}
    calls: dict[Game, list[Call]] = {}
    # A game's positions make one term for each sign, where the first of them stands.
    groups: dict[object, list[Term]] = {}
    for index, term in enumerate(terms):
        if isinstance(term.game, Call):
            calls.setdefault(term.game.game, []).append(term.game)
        key = (term.game.game, term.negated) if isinstance(term.game, Call) else index
        groups.setdefault(key, []).append(term)
    graphs = {rules: rules._notation(roots, work, repeats) for rules, roots in calls.items()}

    def summand(group: list[Term]) -> tuple[str, bool, bool]:
        first = group[0]
        if isinstance(first.game, Board):
            path = held.setdefault(first.game.rules, f"string-{len(held) + 1}/rules.rules")
            return _summand(Term(f"@{path} {first.game.rows}", first.negated))
        if not isinstance(first.game, Call):
            return _summand(first)
        return (
            " ".join([graphs[first.game.game], *(name(Term(it.game)) for it in group)]),
            first.negated,
            False,
        )

    text = _joined([summand(group) for group in groups.values()])
    return (text, tuple((path, rules) for rules, path in held.items())) if held else text


def position(
    text: str, *more: Any, between: tuple[object, object] | None = None, start: object = None
) -> Position:
    """A position in the notation of the manual, to add to others or to draw.

    Args:
        text: a whole position, or the name of a ruleset.
        more: what follows the name: heaps, a board, or a networkx graph. The graph's vertices keep their names,
            except that `(0, 1)` becomes `0_1`. The attribute `mark` of a vertex or an edge is its mark, and in
            Hackenbush, Snort and Col so is `color`.
        between: the ends of a link game or a point game, if they are not `"A"` and `"B"`.
        start: the vertex at which geography starts.

    >>> position("nim", 3, 4) + "domineering 2x2"
    nim 3 4 + domineering 2x2
    """
    words = [text, *(_graphs.spell(text, it) if _graphs.is_graph(it) else str(it) for it in more)]
    if between is not None:
        words += ["between", *map(_graphs.name, between)]
    if start is not None:
        words += ["from", _graphs.name(start)]
    return Sum(()) + " ".join(words)


def draw(game: GameLike, path: Path | None = None, *, coordinates: bool = True) -> Picture:
    """A bare picture of a position, with no solve. It shows itself in Jupyter, and has `render` and `save`.

    Args:
        game: the position.
        path: a file to write it to, whose name ends in `.svg`, `.tikz` or `.tex`.
        coordinates: whether the rows, columns and vertices are named.

    >>> "tikzpicture" in draw("snort K4", coordinates=False).render("tikz")
    True
    """
    with Work({}) as work:
        drawn = Drawn(notation(game, work, Need("turns")), coordinates)
    if path is not None:
        drawn.save(path)
    return drawn


def subdivide(link_game: GameLike) -> Position:
    """The same game as a point game, with a point on each link."""
    with Work({}) as work:
        return position(_native.subdivide(notation(link_game, work)))
