"""Games written in Python. `python/src/rules.rs` has the part that runs once an option."""

from __future__ import annotations

import functools
import inspect
import reprlib
import threading
from collections.abc import Callable, Iterable, Sequence
from numbers import Rational
from typing import Any, TypeAlias

from . import _names, _native
from ._errors import BadInput, RulesError, Unknown
from ._position import Call, Position, Term
from ._result import Player
from ._value import Value
from ._work import Work

Options: TypeAlias = Iterable[Position | Value | int]

PLAYERS: tuple[Player, Player] = ("left", "right")

# Hashing a position may run Python code, during which another thread may number one.
_NUMBERING = threading.RLock()


class Game(_native.Rules):
    """A game written in Python, which `@impartial` and `@partizan` make. Calling it gives a `Position`.

    The function is called at most once for each position and player, and only when an answer needs it. What it
    yields is remembered, so it must depend on nothing but its arguments.

    Attributes:
        is_partizan: whether the function is told who is to move.
    """

    __name__: str
    __qualname__: str

    def __init__(self, function: Callable[..., Options], *, partizan: bool) -> None:
        if isinstance(function, Game) or not callable(function):
            raise TypeError(f"expected a function that yields options, not {function!r}")
        self.__name__ = self.__qualname__ = "game"
        functools.update_wrapper(self, function, updated=())
        self.is_partizan = partizan
        self._function = function
        parameters = list(inspect.signature(function).parameters.values())
        self._player = _take_player(self.__name__, parameters) if partizan else None
        if any(it.kind in (it.KEYWORD_ONLY, it.VAR_KEYWORD) for it in parameters):
            raise TypeError(f"{self.__name__} has keyword-only parameters, which a position cannot have")
        self.__signature__ = inspect.Signature(parameters, return_annotation=Position)
        self._arity = None if any(it.kind is it.VAR_POSITIONAL for it in parameters) else len(parameters)
        # All that play has met, by its number from 1. That includes negatives, and other games' positions.
        self._listed: list[Term] = [Term("0")]
        self._numbers: dict[Term, int] = {}

    def __repr__(self) -> str:
        return f"<{'partizan' if self.is_partizan else 'impartial'} game {self.__name__}>"

    def __reduce__(self) -> str:
        return self.__qualname__

    def options(self, *arguments: Any, player: Player = "left") -> list[Position | Value | int]:
        """What the function yields for these arguments."""
        if player not in PLAYERS:
            raise BadInput(f'a player is "left" or "right", not {player!r}')
        return list(self._run(self._bind(arguments, {}), player))

    def _run(self, arguments: tuple[Any, ...], player: Player) -> Options:
        if self._player is None:
            return self._function(*arguments)
        if isinstance(self._player, str):
            return self._function(*arguments, **{self._player: player})
        return self._function(*arguments[: self._player], player, *arguments[self._player :])

    def _bind(self, arguments: tuple[Any, ...], keywords: dict[str, Any] | None) -> tuple[Any, ...]:
        if len(arguments) == self._arity and not keywords:
            return arguments
        try:
            bound = self.__signature__.bind(*arguments, **keywords or {})
        except TypeError as error:
            hint = "; a position does not say who moves" if self.is_partizan else ""
            raise RulesError(str(Call(self, arguments)), f"{error}{hint}") from None
        bound.apply_defaults()
        return bound.args

    def _number(self, term: Term) -> int:
        number = self._numbers.get(term)
        if number is None:
            with _NUMBERING:
                number = self._numbers.setdefault(term, len(self._listed))
                self._listed += [term] * (number == len(self._listed))
        return number

    def _find(self, arguments: tuple[Any, ...], keywords: dict[str, Any] | None) -> Handle:
        call = Call(self, self._bind(arguments, keywords))
        try:
            return Handle(self, self._number(Term(call)), 0)
        except TypeError as error:
            problem = (
                f"its arguments must be hashable ({error}); use a tuple for a list, a frozenset for a set"
            )
            raise RulesError(str(call), problem) from None

    def _sides(self, number: int) -> list[Options]:
        return sides(self._listed[number])

    def _parts(self, number: int, option: object) -> list[int]:
        return [self._number(term) for term in summands(self._listed[number], option)]

    def _blame(self, number: int, error: BaseException) -> BaseException:
        return blame(self._listed[number], error)

    def _repeats(self, cycle: list[int]) -> RulesError:
        names = [str(self._listed[number]) for number in (*cycle[:6], cycle[0])]
        line = " -> ".join(names[:-1] + ["..."] * (len(cycle) > 6) + names[-1:])
        return RulesError(names[0], f"play can repeat: {line}; bouton.arena solves games that may never end")

    def _explored(self, calls: Iterable[Call], work: Work) -> list[int]:
        roots = [self._number(Term(call)) for call in calls]
        self._explore(roots, work.watch)
        return roots

    def _nim_value(self, call: Call, work: Work) -> int:
        value = self._grundy(*self._explored([call], work))
        assert value is not None
        return value

    def _notation(self, calls: Sequence[Call], work: Work, repeats: bool = False) -> str:
        """The game graph of all that play reaches from these positions, without the names of those to play."""
        order, options = self._graph(self._explored(calls, work), repeats)
        owners: dict[str, Term] = {}
        for number in order:
            term = self._listed[number]
            if owners.setdefault(spelt := name(term), term) is not term:
                problem = f"two different positions are both written {spelt}; each needs a repr of its own"
                raise RulesError(str(term), problem)
        return " ".join(["game-graph", *map(":".join, zip(owners, options, strict=True))])


class Handle(_native.Handle, Position):
    """A position of one game, or the sum of two."""

    __slots__ = ()
    _plus, _added_to = Position.__add__, Position.__radd__

    def _terms(self) -> tuple[Term, ...]:
        return tuple(self._rules._listed[number] for number in self._numbers if number)


def _take_player(function: str, parameters: list[inspect.Parameter]) -> int | str:
    """Remove the parameter named `player`, or else the last, and give its place or its keyword."""
    names = [it.name for it in parameters]
    place = names.index("player") if "player" in names else len(names) - 1
    if place < 0 or parameters[place].kind in (
        inspect.Parameter.VAR_POSITIONAL,
        inspect.Parameter.VAR_KEYWORD,
    ):
        raise TypeError(f"{function} needs a last parameter, or one named player, to be told who moves")
    player = parameters.pop(place)
    return player.name if player.kind is player.KEYWORD_ONLY else place


def _call(term: Term) -> Call:
    assert isinstance(term.game, Call)
    return term.game


def name(term: Term) -> str:
    """What a proof calls a position."""
    game, arguments = _call(term)
    spelt = _names.name(_names.word(game.__name__), arguments)
    return f"neg.{spelt}" if term.negated else spelt


def sides(term: Term) -> list[Options]:
    """What the function gives for a position: once, or for Left and for Right."""
    game, arguments = _call(term)
    players = PLAYERS[:: -1 if term.negated else 1] if game.is_partizan else PLAYERS[:1]
    found = [game._run(arguments, player) for player in players]
    for options in found:
        if isinstance(options, str) or not hasattr(options, "__iter__"):
            raise TypeError(f"it must yield its options or return a list, but it returned {_shown(options)}")
    return [map(_negative, options) for options in found] if term.negated else found


def _negative(option: Any) -> Any:
    return -option if isinstance(option, Position | Value) else option


def summands(owner: Term, option: object) -> list[Term]:
    """The positions whose sum an option of `owner` is."""
    terms: Iterable[Term]
    if isinstance(option, Position):
        terms = option._terms()
    elif isinstance(option, Value):
        terms = [Term(option)]
    elif type(option) is int and option == 0:
        terms = []
    else:
        example = f"{_call(owner).game.__name__}(...)"
        hint = f"yield a position such as {example}, or a sum of them with +"
        if isinstance(option, Rational) and _call(owner).game.is_partizan:
            hint += f"; the number itself is bouton.value({option})"
        raise RulesError(str(owner), f"the option {_shown(option)} is no game; {hint}")
    return [_summand(owner, term) for term in terms]


def _summand(owner: Term, term: Term) -> Term:
    call = term.game
    if isinstance(call, str):
        problem = (
            f"the option holds {call}, which is not written in Python; under normal play yield its value"
        )
        raise RulesError(str(owner), problem)
    if isinstance(call, Value):
        call = Call(_form, (call,)) if call.nimber is None else Call(_nimber, (call.nimber,))
    if call.game.is_partizan and not _call(owner).game.is_partizan:
        raise RulesError(str(owner), f"the game is impartial, but its option holds {term}, which is not")
    return Term(call, term.negated and call.game.is_partizan)


def blame(term: Term, error: BaseException) -> BaseException:
    """The exception to raise for one that came out of the function."""
    if isinstance(error, Unknown | MemoryError) or not isinstance(error, Exception):
        return error
    cause = f"it yields {error}" if isinstance(error, RulesError) else f"{type(error).__name__}: {error}"
    blamed = RulesError(str(term), cause)
    blamed.__cause__ = error
    return blamed


def _shown(thing: object) -> str:
    return f"{reprlib.repr(thing)} ({type(thing).__name__})"


def impartial(function: Callable[..., Options]) -> Game:
    """Turn a generator of options into a game in which both players have the same moves.

    The arguments, which must be hashable, are a position. An option is a position of any such game, a sum of
    them, a `Value`, or 0 for nothing. Play must end, but may be as long as memory allows.

    >>> @impartial
    ... def kayles(n):
    ...     for take in (1, 2):
    ...         for a in range(n - take + 1):
    ...             yield kayles(a) + kayles(n - take - a)
    >>> kayles(20).grundy
    1
    >>> solve(kayles(20) + "nim 1").outcome
    'P'
    """
    return Game(function, partizan=False)


def partizan(function: Callable[..., Options]) -> Game:
    """As `impartial`, but the parameter `player`, or else the last, is told who moves: `"left"` or `"right"`.

    >>> @partizan
    ... def take(n, player):
    ...     for k in (1, 3) if player == "left" else (2, 3):
    ...         if k <= n:
    ...             yield take(n - k)
    >>> value(take(2))
    {1|0}
    """
    return Game(function, partizan=True)


@impartial
def _nimber(n: int) -> Options:
    return map(_nimber, range(n))


@partizan
def _form(value: Value, player: Player) -> Options:
    return value.left_options if player == "left" else value.right_options
