"""Values under normal play, which behave like numbers."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from functools import cached_property
from numbers import Rational
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, overload

from . import _native
from ._errors import BadInput, Rejected, Unknown
from ._inspect import inspect
from ._position import GameLike, notation
from ._proof import Proof
from ._result import Drawing, Outcome, Result, parse, proof_of
from ._work import Settings, Work

if TYPE_CHECKING:
    from ._misere import MisereValue

Relation: TypeAlias = Literal["<", ">", "=", "||"]
Operand: TypeAlias = "Value | int | Fraction"

_OUTCOMES: dict[Relation, Outcome] = {">": "L", "<": "R", "=": "P", "||": "N"}


class Value:
    """The canonical form of a game. `bouton.value` makes one, and it prints in the short notation.

    Values add, subtract, negate, multiply by whole numbers, compare, hash and pickle, among themselves and with
    `int` and `Fraction`. The order is partial: confused values are neither `<=` nor `>=`. A value that is a
    number equals that number, and has the rest of its arithmetic.

    Sums and comparisons of small values take microseconds, and are proved only on request: ask a sum for its
    `proof`, and `bouton.compare` for that of a relation.
    """

    #: A quick sum is of these two.
    _summands: tuple[_native.Small, _native.Small]

    def __new__(cls, game: GameLike = 0) -> Value:
        return value(game)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._fields, self.proof)

    @cached_property
    def _small(self) -> _native.Small | None:
        return _native.Small.read(self._text)

    @cached_property
    def _text(self) -> str:
        assert self._small is not None, "a value is made with its text, or as a quick sum"
        return self._small.text()

    @cached_property
    def _proved(self) -> Value:
        proved = value(" + ".join(f"({summand.text()})" for summand in self._summands))
        if repr(proved) != repr(self):
            raise Rejected(f"the sum was given as {self}, but is proved to be {proved}")
        return proved

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self._proved._fields

    @cached_property
    def proof(self) -> Proof | None:
        """The checked proof of this value and its figures, if there is one. That of a sum is made now."""
        return self._proved.proof

    @property
    def checked(self) -> bool:
        """Whether it has a `proof`."""
        return self.proof is not None

    def to_dict(self) -> dict[str, Any]:
        """What the command line prints with `--json`."""
        return dict(self._fields)

    def __repr__(self) -> str:
        return self._text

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
        relation = None if "_fields" in vars(self) else self._quick_relation(0)
        return self._fields["outcome"] if relation is None else _OUTCOMES[relation]

    @property
    def explanation(self) -> list[str] | None:
        """How the options became the canonical form, line by line, if `explain=True` asked for it."""
        return self._fields.get("explanation")

    @property
    def unchecked_operations(self) -> list[str]:
        """The operations, such as `Companion`, whose results the proof takes as given."""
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

    def overheat(self, unit: GameLike, bonus: GameLike) -> Value:
        """The game in which an integer is so many units, and any other move earns the bonus."""
        return self._apply("Overheat", unit, bonus)

    def norton_product(self, unit: GameLike) -> Value:
        """The game overheated from the unit to the unit plus its incentives."""
        return self._apply("NortonProduct", unit)

    def conway_product(self, other: GameLike) -> Value:
        """Conway's product of the canonical forms."""
        return self._apply("ConwayProduct", other)

    def nim_product(self, other: GameLike) -> Value:
        """The nim product of two nimbers, or of two whole numbers."""
        return self._apply("NimProduct", other)

    def pow(self, exponent: GameLike) -> Value:
        """The power of a game `{0|H}`, such as `^<3>` of `^`."""
        return self._apply("Pow", exponent)

    def pow_to(self, exponent: GameLike) -> Value:
        """The sum of the powers up to this one, such as `^[3]` of `^`."""
        return self._apply("PowTo", exponent)

    def subordinate(self, base: GameLike) -> Value:
        """The X for which this is the ordinal sum `base : X`."""
        return self._apply("Subordinate", base)

    @property
    def companion(self) -> Value:
        """The game with 0 as one more option, in each follower, for whoever wins it moving second."""
        return self._apply("Companion")

    @property
    def stop_count(self) -> int:
        """How many lines of play there are, if each ends at the first number."""
        return int(self._apply("StopCount"))

    @property
    def follower_count(self) -> int:
        """How many `followers` it has."""
        return int(self._apply("FollowerCount"))

    @property
    def followers(self) -> list[Value]:
        """Itself, and all that moves of either player reach in the canonical form."""
        return [value(text) for text in inspect(self, "Followers", proof=False).value]

    @property
    def uptimal_expansion(self) -> str | None:
        """Its multiples of the powers of up, such as `"*.12"`, if it is an uptimal."""
        expansion: str | None = inspect(self, "UptimalExpansion", proof=False).value
        return expansion

    def _satisfies(self, predicate: str) -> bool:
        return bool(inspect(self, predicate, proof=False).value)

    @property
    def is_all_small(self) -> bool:
        """Whether both players can move in every follower but 0."""
        return self._satisfies("IsAllSmall")

    @property
    def is_atomic(self) -> bool:
        """Whether it has an atomic weight."""
        return self._satisfies("IsAtomic")

    @property
    def is_even(self) -> bool:
        """Whether every line of play in the canonical form has an even length."""
        return self._satisfies("IsEven")

    @property
    def is_odd(self) -> bool:
        """Whether every line of play in the canonical form has an odd length."""
        return self._satisfies("IsOdd")

    @property
    def is_even_tempered(self) -> bool:
        """Whether every line reaches its first number in an even number of moves."""
        return self._satisfies("IsEvenTempered")

    @property
    def is_odd_tempered(self) -> bool:
        """Whether every line reaches its first number in an odd number of moves."""
        return self._satisfies("IsOddTempered")

    @property
    def is_infinitesimal(self) -> bool:
        """Whether both stops are 0."""
        return self._satisfies("IsInfinitesimal")

    @property
    def is_integer(self) -> bool:
        """Whether it is an integer."""
        return self._satisfies("IsInteger")

    @property
    def is_nimber(self) -> bool:
        """Whether it is a nimber."""
        return self._satisfies("IsNimber")

    @property
    def is_number(self) -> bool:
        """Whether it is a number."""
        return self._satisfies("IsNumber")

    @property
    def is_numberish(self) -> bool:
        """Whether it is a number plus an infinitesimal."""
        return self._satisfies("IsNumberish")

    @property
    def is_number_tiny(self) -> bool:
        """Whether it is a number, perhaps plus a tiny or a miny."""
        return self._satisfies("IsNumberTiny")

    @property
    def is_number_up_star(self) -> bool:
        """Whether it is a number plus ups plus a nimber."""
        return self._satisfies("IsNumberUpStar")

    @property
    def is_uptimal(self) -> bool:
        """Whether it has an `uptimal_expansion`."""
        return self._satisfies("IsUptimal")

    @property
    def is_zero(self) -> bool:
        """Whether whoever starts loses."""
        return self._satisfies("IsZero")

    def thermograph(self) -> Drawing:
        """The thermograph, which draws itself in Jupyter; `save` writes `.svg`, `.tikz` or `.tex`."""
        return Drawing(self._again())

    def _quick_relation(self, other: object) -> Relation | None:
        ours, theirs = self._small, _small_of(other)
        return None if ours is None or theirs is None else ours.relation(theirs)

    def __add__(self, other: Operand) -> Value:
        if (total := _quick_sum(self._small, _small_of(other))) is not None:
            return total
        return value(f"({self}) + ({_written(other)})") if _is_operand(other) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Value:
        if (total := _quick_sum(self._small, _negative(_small_of(other)))) is not None:
            return total
        return value(f"({self}) - ({_written(other)})") if _is_operand(other) else NotImplemented

    def __rsub__(self, other: Operand) -> Value:
        if (total := _quick_sum(_small_of(other), _negative(self._small))) is not None:
            return total
        return value(f"({_written(other)}) - ({self})") if _is_operand(other) else NotImplemented

    def __neg__(self) -> Value:
        return 0 - self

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
        if (relation := self._quick_relation(other)) is not None:
            return relation == "="
        # Equal games have one canonical form, and it has one spelling.
        if isinstance(other, Value):
            return repr(self) == repr(other)
        return self.number == other if isinstance(other, Rational | float) else NotImplemented

    def __hash__(self) -> int:
        return hash(repr(self) if self.number is None else self.number)

    def _is(self, other: Any, *relations: Relation) -> Any:
        if (relation := self._quick_relation(other)) is not None:
            return relation in relations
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
    vars(made).update(_fields=fields, _text=fields["value"], proof=proof)
    return made


def _small_of(operand: object) -> _native.Small | None:
    if isinstance(operand, Value):
        return operand._small
    if isinstance(operand, int | Fraction) and operand.denominator.bit_count() == 1:
        fits = operand.numerator.bit_length() < 64
        return _native.Small.number(operand.numerator, operand.denominator.bit_length() - 1) if fits else None
    return None


def _negative(small: _native.Small | None) -> _native.Small | None:
    return None if small is None else small.negative()


def _quick_sum(g: _native.Small | None, h: _native.Small | None) -> Value | None:
    if g is None or h is None or (total := g.plus(h)) is None:
        return None
    made = object.__new__(Value)
    made._small = total
    made._summands = (g, h)
    return made


def value_of(found: _native.Found, game: GameLike) -> Value:
    fields = parse(found.json) | {"position": str(game).strip()}
    if "onside" not in fields:
        return _restore(fields, proof_of(found))
    from ._loopy import from_fields

    return from_fields(fields, proof_of(found))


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
        unchecked_operations: the operations, such as `Companion`, whose results the proof takes as given.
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
