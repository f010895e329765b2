"""Values of games in which play can repeat."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Literal, NoReturn

from ._errors import BadInput
from ._proof import Proof
from ._result import Outcome
from ._value import Relation, Value, _is_operand, _restore, compare, value


class LoopyValue(Value):
    """The value of a game that equals none without cycles: a stopper, or `S & T` for an onside and an offside.

    `bouton.value` makes one. It adds, negates, compares, hashes and pickles as any `Value` does, but `g - g` need not
    be 0. Play that never ends is a draw. What only a short game has, such as a mean, raises `BadInput`.

    >>> value("over") - value("over")
    over & under
    """

    _small = None

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (self._fields, self.proof)

    def _field(self, name: str) -> Value | None:
        text = self._fields[name]
        return None if text is None else value(text)

    @property
    def onside(self) -> Value | None:
        """The stopper that it equals if endless play is Left's; None if only Smith's value was found."""
        return self._field("onside")

    @property
    def offside(self) -> Value | None:
        """The same if endless play is Right's."""
        return self._field("offside")

    @property
    def is_stopper(self) -> bool:
        """Whether its sides are one."""
        return self._fields["left_stop"] is not None

    @property
    def smith(self) -> str | None:
        """Smith's value, such as `"inf(0,1)"`, if what was evaluated is impartial."""
        smith: str | None = self._fields["smith"]
        return smith

    @property
    def outcome(self) -> Outcome | None:  # type: ignore[override]
        """The outcome class, or None if a start is drawn."""
        outcome: Outcome | None = self._fields["outcome"]
        return outcome

    def winner(self, starter: Literal["left", "right"]) -> Literal["left", "right", "draw"]:
        """Who wins when this player starts."""
        if starter not in ("left", "right"):
            raise BadInput(f"the starter is 'left' or 'right', not {starter!r}")
        winner: Literal["left", "right", "draw"] = self._fields[f"{starter}_first"]["winner"]
        return winner

    @property
    def left_stop(self) -> Value:  # type: ignore[override]
        """Where best play in a stopper stops when Left starts, such as `5over`."""
        return self._apply("LeftStop")

    @property
    def right_stop(self) -> Value:  # type: ignore[override]
        """The same when Right starts."""
        return self._apply("RightStop")

    @property
    def degree(self) -> Value:
        """The onside of `g - g`."""
        return self._apply("Degree")

    @property
    def variety(self) -> Value:
        """Its variety, if its degree is idempotent and it is stable."""
        return self._apply("Variety")

    def upsum(self, other: Value | int | Fraction) -> Value:
        """The onside of the sum."""
        return self._apply("Upsum", other)

    def downsum(self, other: Value | int | Fraction) -> Value:
        """The offside of the sum."""
        return self._apply("Downsum", other)

    def _lacks(self, what: str) -> NoReturn:
        raise BadInput(f"play may repeat in {self}, so it has no {what}")

    def _figure(self, name: str) -> Fraction:
        self._lacks(name)

    @property
    def _details(self) -> Any:
        self._lacks("atomic weight and no incentives")

    def thermograph(self) -> NoReturn:
        """A loopy value has none."""
        self._lacks("thermograph")

    def __abs__(self) -> Value:
        if self >= 0:
            return self
        if self <= 0:
            return -self
        raise TypeError(f"{self} is confused with 0, so it has no absolute value")

    def __eq__(self, other: object) -> bool:
        # Equal sides have one spelling. Smith's value does not say how a game fares beside a partizan one.
        return self is other or (self._fields["onside"] is not None and super().__eq__(other))

    __hash__ = Value.__hash__

    def _is(self, other: Any, *relations: Relation) -> Any:
        return compare(self, other).relation in relations if _is_operand(other) else NotImplemented


def restore(fields: dict[str, Any], proof: Proof | None) -> Value:
    made = object.__new__(LoopyValue)
    vars(made).update(vars(_restore(fields, proof)))
    return made


def from_fields(fields: dict[str, Any], proof: Proof | None) -> Value:
    """What the library found for a loopy expression, which may equal a short game."""
    if not fields.pop("is_short"):
        return restore(fields, proof)
    short = value(fields["value"], proof=False)._fields
    return _restore(short | fields | {"derived": [*fields["derived"], "temperature", "mean"]}, proof)
