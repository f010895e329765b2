"""Holding a formula to a game."""

from collections.abc import Callable, Iterable, Sized
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral, Rational
from typing import Any, Unpack

from . import _native
from ._errors import BadInput, Rejected
from ._games import Game, GoalError
from ._position import Call, GameLike, notation, position
from ._proof import Proof
from ._result import OUTCOMES
from ._sequence import of_calls
from ._solve import solve
from ._value import Value, value
from ._work import Settings, Work


@dataclass(frozen=True, repr=False)
class Conjecture:
    """The answer of `conjecture`. It is true if the formula held in every case.

    Attributes:
        holds: whether it did.
        counterexample: the least case in which it fails, or None.
        predicted: what the formula says there.
        actual: what the game says there.
        confirmed: the cases in which it held, in order: all that were asked for, or all before the counterexample.
        checked: whether a checked proof stands behind every case.
        proof: that of the counterexample; or one for all the cases, if they are positions of an `@impartial`
            function under normal play, with no goal. Other proofs are checked one by one, and not kept.
    """

    holds: bool
    counterexample: Any
    predicted: Any
    actual: Any
    confirmed: list[Any]
    checked: bool
    proof: Proof | None

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        count = len(self.confirmed)
        if self.holds:
            text = f"Holds in all {count:,} cases, from {self.confirmed[0]!r} to {self.confirmed[-1]!r}."
        else:
            text = (
                f"Fails at {self.counterexample!r}: the formula says {self.predicted!r}, and the game "
                f"{self.actual!r}. It holds in the {count:,} cases before that."
            )
        return text + (
            "\nEach case is proved and checked." if self.checked else "\nNot checked: no proof was written."
        )


def conjecture(
    game: Game | str | Callable[..., GameLike],
    formula: Callable[..., Any],
    *,
    over: Iterable[Any],
    misere: bool = False,
    **settings: Unpack[Settings],
) -> Conjecture:
    """Find the least case in which a formula is wrong about a game, or else the range in which it is right.

    What the formula returns says what it is about:

    - a whole number: the Grundy value, or in a partizan game the value;
    - a `Value` or a `Fraction`: the value;
    - `"L"`, `"R"`, `"N"` or `"P"`: the outcome;
    - `True` or `False`: whether the starter loses, whoever that is.

    Args:
        game: a decorated function, the name of a ruleset such as `"wythoff"`, or any function that gives a
            position.
        formula: a function of the same arguments.
        over: the cases: each an argument, or a tuple of several. A collection is sorted if it can be, and an
            iterator is taken in its own order.
        misere: the player who has no move wins. The formula must then be about outcomes.
        settings: `proof`, `timeout`, `memory` and `progress`; see `Settings`. The time is for all the cases.

    >>> conjecture("subtraction 1,2", lambda n: n % 3, over=range(100)).holds
    True
    >>> conjecture("kayles", lambda n: n % 4, over=range(100)).counterexample
    4
    """
    if isinstance(over, Sized):
        with suppress(TypeError):
            over = sorted(over)
    with Work(settings) as work:
        trial = _Trial(game, misere, work)
        confirmed: list[Any] = []
        for case in over:
            work.watch(len(confirmed), 0)
            arguments = case if isinstance(case, tuple) and not trial.takes_one else (case,)
            try:
                predicted = formula(*arguments)
            except Exception as error:
                error.add_note(f"raised by the formula, in the case {case!r}")
                raise
            actual = trial.actual(arguments, predicted)
            if actual != predicted:
                proof = trial.proof(failed=True)
                return Conjecture(False, case, predicted, actual, confirmed, trial.checked, proof)
            confirmed.append(case)
        if not confirmed:
            raise BadInput("there is no case to try")
        proof = trial.proof(failed=False)
        return Conjecture(True, None, None, None, confirmed, trial.checked, proof)


class _Trial:
    """Finds what the game says in each case, and sees that all of it is proved."""

    def __init__(self, game: Game | str | Callable[..., GameLike], misere: bool, work: Work) -> None:
        self.game, self.misere, self.work = game, misere, work
        self.takes_one = isinstance(game, Game) and game._arity == 1
        self.checked = False
        self.cases = 0
        self.last: Proof | None = None
        # The Grundy values that were looked up, to be proved together.
        self.grundy: list[tuple[Call, int]] = []

    def actual(self, arguments: tuple[Any, ...], predicted: object) -> object:
        self.cases += 1
        # The truth values of numpy are no `bool`, and have the same name.
        is_truth = type(predicted).__name__ in ("bool", "bool_")
        is_outcome = is_truth or (isinstance(predicted, str) and predicted in OUTCOMES)
        if not is_outcome and (self.misere or not isinstance(predicted, Value | Rational)):
            kinds = (
                "an outcome or a truth value"
                if self.misere
                else "a number, a Value, an outcome or a truth value"
            )
            raise BadInput(f"the formula must give {kinds}, but for {arguments!r} it gave {predicted!r}")
        if isinstance(self.game, Game) and not self.game.is_partizan and not self.misere:
            (term,) = self.game(*arguments)._terms()
            assert isinstance(term.game, Call)
            # A position with a goal has no Grundy value, and is solved as a partizan one is.
            with suppress(GoalError):
                nimber = self.game._nim_value(term.game, self.work)
                self.grundy.append((term.game, nimber))
                self.last = None
                if is_outcome:
                    return nimber == 0 if is_truth else "NP"[nimber == 0]
                return nimber if isinstance(predicted, Integral) else value(f"*{nimber}")
        subject = position(self.game, *arguments) if isinstance(self.game, str) else self.game(*arguments)
        if is_outcome:
            answer = solve(subject, misere=self.misere, **self.work.rest())
            self.last, self.checked = answer.proof, answer.checked
            return answer.outcome == "P" if is_truth else answer.outcome or "draw"
        found = value(subject, **self.work.rest())
        self.last, self.checked = found.proof, found.checked
        as_grundy = (
            isinstance(predicted, Integral)
            and found.nimber
            and _native.is_impartial(notation(subject, self.work))
        )
        return found.nimber if as_grundy else found

    def proof(self, *, failed: bool) -> Proof | None:
        if not self.grundy:
            return self.last if failed else None
        calls, values = zip(*self.grundy, strict=True)
        proved = of_calls(calls[0].game, list(calls), self.work)
        if proved.values != list(values):
            raise Rejected("two ways of finding the Grundy values disagree, which is a fault in Bouton")
        self.checked = proved.checked
        if failed:
            return self.last or proved.proof
        return proved.proof if len(calls) == self.cases else None
