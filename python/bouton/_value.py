"""Values under normal play, which behave like numbers."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from functools import cached_property
from numbers import Rational
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, overload

from . import _native
from ._errors import BadInput, Unknown
from ._position import GameLike, notation
from ._proof import Proof
from ._result import Drawing, Outcome, Result, parse, proof_of
from ._work import Settings, Work

if TYPE_CHECKING:
    from ._misere import MisereValue

Relation: TypeAlias = Literal["<", ">", "=", "||"]
Operand: TypeAlias = "Value | int | Fraction"


class Value:
    """The canonical form of a game. `bouton.value` makes one, and it prints in the short notation.

    Values add, subtract, negate, multiply by whole numbers, compare, hash and pickle, among themselves and with
    `int` and `Fraction`. The order is partial: confused values are neither `<=` nor `>=`. A value that is a
    number equals that number, and has the rest of its arithmetic.

    Each sum and comparison is proved and checked. The other figures are computed from the value, unchecked.

    Attributes:
        proof: the checked proof that what was evaluated has this value, or None if there is none.
        checked: whether there is one.
    """

    proof: Proof | None
    checked: bool
    _fields: dict[str, Any]

    def __new__(cls, game: GameLike = 0) -> Value:
        return value(game)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._fields, self.proof)

    def to_dict(self) -> dict[str, Any]:
        """What the command line prints with `--json`."""
        return dict(self._fields)

    def __repr__(self) -> str:
        return str(self._fields["value"])

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)

    def _repr_latex_(self) -> str:
        return f"${self.tex}$"

    @property
    def explicit(self) -> str:
        """The canonical form in braces with one bar each, where only numbers and nimbers are abbreviated."""
        return str(self._fields["explicit"])

    @property
    def tex(self) -> str:
        """The value as TeX for maths mode, with `amsmath`."""
        return str(self._fields["tex"])

    @property
    def outcome(self) -> Outcome:
        """`"L"` if it is positive, `"R"` if negative, `"P"` if zero, and `"N"` if confused with zero."""
        outcome: Outcome = self._fields["outcome"]
        return outcome

    @property
    def explanation(self) -> list[str] | None:
        """How the options became the canonical form, line by line, if `explain=True` asked for it."""
        return self._fields.get("explanation")

    @property
    def unchecked_operations(self) -> list[str]:
        """The operations, such as `Cool`, whose results the proof takes as given."""
        return list(self._fields["unchecked_operations"])

    @cached_property
    def number(self) -> Fraction | None:
        """The number that this is, if it is one."""
        return Fraction(repr(self)) if re.fullmatch(r"-?\d+(/\d+)?", repr(self)) else None

    @property
    def nimber(self) -> int | None:
        """The n for which this is `*n`, if there is one."""
        star = re.fullmatch(r"0|\*(\d*)", repr(self))
        return None if star is None else 0 if star[0] == "0" else int(star[1] or 1)

    def _figure(self, name: str) -> Fraction:
        if self._fields[name] is None:
            raise Unknown(f"the {name} passes the limit on numbers", "number")
        return Fraction(self._fields[name])

    @property
    def mean(self) -> Fraction:
        """What each of many copies is worth."""
        return self._figure("mean")

    @property
    def temperature(self) -> Fraction:
        """The tax on moving that makes it a number. That of a number with denominator d is -1/d."""
        return self._figure("temperature")

    def _again(self, *, details: bool = False, options: bool = False) -> _native.Found:
        with Work({"proof": False}) as work:
            return _native.evaluate(work.native(), repr(self), details=details, options=options)

    @cached_property
    def _options(self) -> list[list[Value]]:
        return [[value(text) for text in side] for side in parse(self._again(options=True).json)["options"]]

    @property
    def left_options(self) -> list[Value]:
        """Left's options in the canonical form."""
        return list(self._options[0])

    @property
    def right_options(self) -> list[Value]:
        """Right's options in the canonical form."""
        return list(self._options[1])

    def _apply(self, operation: str, *more: GameLike) -> Value:
        return value(f"{operation}({', '.join(map(repr, [self, *map(_as_value, more)]))})")

    @property
    def left_stop(self) -> Fraction:
        """The number that best play reaches when Left starts."""
        return self._apply("LeftStop")._as_number()

    @property
    def right_stop(self) -> Fraction:
        """The number that best play reaches when Right starts."""
        return self._apply("RightStop")._as_number()

    @property
    def birthday(self) -> int:
        """The height of the canonical form."""
        return int(self._apply("Birthday"))

    @cached_property
    def _details(self) -> Any:
        return parse(self._again(details=True).json)

    @property
    def atomic_weight(self) -> Value | None:
        """The atomic weight, if there is one."""
        weight = self._details["atomic_weight"]
        return None if weight is None else value(weight)

    @property
    def incentives(self) -> list[Value]:
        """The incentives of both players, leaving out any that is less than another."""
        return [value(text) for text in self._details["incentives"]]

    @property
    def reduced_canonical_form(self) -> Value:
        """The simplest game that differs from this by an infinitesimal."""
        return self._apply("ReducedCanonicalForm")

    def cool(self, tax: GameLike) -> Value:
        """The game with a tax, a number above -1, on every move."""
        return self._apply("Cool", tax)

    def heat(self, bonus: GameLike) -> Value:
        """The game with a bonus, which may be any game, for every move that is not in a number."""
        return self._apply("Heat", bonus)

    def freeze(self) -> Value:
        """The game cooled by its temperature."""
        return self._apply("Freeze")

    def ordinal_sum(self, branch: GameLike) -> Value:
        """The ordinal sum with this canonical form as its base."""
        return value(f"CanonicalForm({self}) : ({_as_value(branch)})")

    def thermograph(self) -> Drawing:
        """The thermograph, which draws itself in Jupyter; `save` writes `.svg`, `.tikz` or `.tex`."""
        return Drawing(self._again())

    def __add__(self, other: Operand) -> Value:
        return value(f"({self}) + ({_written(other)})") if _is_operand(other) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Value:
        return value(f"({self}) - ({_written(other)})") if _is_operand(other) else NotImplemented

    def __rsub__(self, other: Operand) -> Value:
        return value(f"({_written(other)}) - ({self})") if _is_operand(other) else NotImplemented

    def __neg__(self) -> Value:
        return value(f"-({self})")

    def __pos__(self) -> Value:
        return self

    def __mul__(self, other: Operand) -> Value:
        if not _is_operand(other):
            return NotImplemented
        other = _as_value(other)
        if self.number is not None and other.number is not None:
            return value(self.number * other.number)
        for copies, game in ((self.number, other), (other.number, self)):
            if copies is not None and copies.denominator == 1:
                return value(f"{abs(copies)}*({game if copies > 0 else -game})")
        raise TypeError(f"cannot multiply {self} by {other}: only numbers and whole multiples are defined")

    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> Value:
        return value(self._as_number() / _fraction(other)) if _is_operand(other) else NotImplemented

    def __rtruediv__(self, other: Operand) -> Value:
        return value(_fraction(other) / self._as_number()) if _is_operand(other) else NotImplemented

    def _as_number(self) -> Fraction:
        if self.number is None:
            raise TypeError(f"{self} is not a number")
        return self.number

    def __abs__(self) -> Value:
        if self.outcome == "N":
            raise TypeError(f"{self} is confused with 0, so it has no absolute value")
        return -self if self.outcome == "R" else self

    def __bool__(self) -> bool:
        return self.outcome != "P"

    def __float__(self) -> float:
        return float(self._as_number())

    def __int__(self) -> int:
        return int(self._as_number())

    __trunc__ = __int__

    def __floor__(self) -> int:
        return math.floor(self._as_number())

    def __ceil__(self) -> int:
        return math.ceil(self._as_number())

    def __round__(self, digits: int | None = None) -> int | Fraction:
        return round(self._as_number(), digits)

    def __eq__(self, other: object) -> bool:
        # Equal games have one canonical form, and it has one spelling.
        if isinstance(other, Value):
            return repr(self) == repr(other)
        return self.number == other if isinstance(other, Rational | float) else NotImplemented

    def __hash__(self) -> int:
        return hash(repr(self) if self.number is None else self.number)

    def _is(self, other: Any, *relations: Relation) -> Any:
        if isinstance(other, Rational | float) and not isinstance(other, Value):
            if other != other:
                return False
            if isinstance(other, float) or int(other.denominator).bit_count() > 1:
                # Away from its stops a game compares with any real number as they do.
                left, right = self.left_stop, self.right_stop
                if other not in (left, right):
                    return ("<" if left < other else ">" if right > other else "||") in relations
                other = left if other == left else right
        return compare(self, other).relation in relations if _is_operand(other) else NotImplemented

    def __lt__(self, other: Operand | float) -> bool:
        return self._is(other, "<")  # type: ignore[no-any-return]

    def __le__(self, other: Operand | float) -> bool:
        return self._is(other, "<", "=")  # type: ignore[no-any-return]

    def __gt__(self, other: Operand | float) -> bool:
        return self._is(other, ">")  # type: ignore[no-any-return]

    def __ge__(self, other: Operand | float) -> bool:
        return self._is(other, ">", "=")  # type: ignore[no-any-return]

    def confused_with(self, other: Operand | float) -> bool:
        """Whether neither is at least the other: whoever starts wins their difference."""
        return self._is(other if isinstance(other, Rational | float) else _as_value(other), "||") is True


def _restore(fields: dict[str, Any], proof: Proof | None) -> Value:
    made = object.__new__(Value)
    made._fields, made.proof, made.checked = fields, proof, proof is not None
    return made


def value_of(found: _native.Found, game: GameLike) -> Value:
    return _restore(parse(found.json) | {"position": str(game).strip()}, proof_of(found))


def _is_operand(other: object) -> bool:
    return isinstance(other, Value | Rational)


def _as_value(game: GameLike) -> Value:
    return game if isinstance(game, Value) else value(game)


def _fraction(number: Operand) -> Fraction:
    return number._as_number() if isinstance(number, Value) else Fraction(number)


def _written(operand: Operand) -> str:
    return str(operand if isinstance(operand, Value) else Fraction(operand))


@overload
def value(
    game: GameLike | float, *, explain: bool = ..., misere: Literal[False] = ..., **settings: Unpack[Settings]
) -> Value: ...
@overload
def value(game: GameLike, *, misere: Literal[True], **settings: Unpack[Settings]) -> MisereValue: ...
def value(
    game: GameLike | float, *, explain: bool = False, misere: bool = False, **settings: Unpack[Settings]
) -> Value | MisereValue:
    """Find the canonical value of a game, with a checked proof.

    Args:
        game: an expression in the notation of the manual, a `Position`, or a number.
        explain: also tell of each dominated and reversible option, in `explanation`.
        misere: for an impartial game, find its `MisereValue` instead, for play in which whoever cannot move wins.
        settings: `proof`, `timeout`, `memory` and `progress`; see `Settings`.

    >>> value("domineering 3x3") + value("*") + Fraction(1, 2)
    {3/2*|-1/2*}
    """
    if isinstance(game, float):
        if not math.isfinite(game) or Fraction(game) != Fraction(str(game)):
            raise BadInput(f"{game} is not exactly a fraction whose denominator is a power of two")
        game = Fraction(game)
    if misere:
        from ._misere import misere_value

        if explain:
            raise BadInput("only a value under normal play has an explanation")
        return misere_value(game, settings)
    with Work(settings) as work:
        text = notation(game, work)
        return value_of(_native.evaluate(work.native(), text, explain=explain), game)


class Comparison(Result):
    """The answer of `compare`.

    Attributes:
        relation: `"<"`, `">"`, `"="` or `"||"` (confused). The proof is of the outcome of the difference.
        unchecked_operations: the operations, such as `Cool`, whose results the proof takes as given.
    """

    games: list[str]
    relation: Relation
    unchecked_operations: list[str]
    nodes: int
    seconds: float

    def _lines(self) -> list[str]:
        return [f"  {self.relation}  ".join(self.games)]


def compare(g: GameLike, h: GameLike, *, misere: bool = False, **settings: Unpack[Settings]) -> Comparison:
    """Say whether g is less than, greater than, equal to or confused with h, with a checked proof.

    With `misere`, two impartial games are equal or confused, as their misère canonical forms agree or not.

    >>> compare("^", "*").relation
    '||'
    """
    with Work(settings) as work:
        texts = notation(g, work), notation(h, work)
        ask = _native.misere_compare if misere else _native.compare
        return Comparison(ask(work.native(), *texts), games=[str(g).strip(), str(h).strip()])
