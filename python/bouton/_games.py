"""Games written in Python. `python/src/rules.rs` has the part that runs once an option."""

from __future__ import annotations

import enum
import functools
import inspect
import reprlib
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from numbers import Rational
from typing import Any, Final, NoReturn, TypeAlias

from . import _names, _native
from ._errors import BadInput, RulesError, Unknown
from ._position import Board, Call, Need, Position, Term
from ._result import Player
from ._value import Value
from ._work import Work


class End(enum.Enum):
    """An option that ends the game, with this result for the player who makes the move: `WIN`, `DRAW` or `LOSS`.

    A game that yields one has a goal, and so no sums, negative, values or misère play. A player who has no move
    still loses.

    >>> @impartial
    ... def race(total):
    ...     for step in (1, 2):
    ...         yield WIN if total + step == 7 else DRAW if total + step > 7 else race(total + step)
    >>> solve(race(0)).left_first.move
    'race(0)->race(1)'
    """

    WIN = 1
    DRAW = 2
    LOSS = 3

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__

    def __add__(self, other: object) -> NoReturn:
        raise BadInput(f"{self} ends the whole game, so it is no part of a sum; yield it alone")

    __radd__ = __sub__ = __rsub__ = __add__


WIN: Final = End.WIN
DRAW: Final = End.DRAW
LOSS: Final = End.LOSS

#: The option that stands, in a game graph, for those that the proof does not need.
OTHERS = "others"


class GoalError(BadInput):
    """A game with a goal was asked what only one that is won by the last move can answer."""


Option: TypeAlias = Position | Value | End | int
Options: TypeAlias = Iterable[Option]

# A whole graph is worth having: one can play on it, and the verified checker reads it. So that of a game with no goal
# is written if it has no more than so many options, and so many more for each that the search looked at.
FREE_OPTIONS = 100_000
OPTIONS_FOR_EACH = 4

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
        # All that play has met, by its number. That includes negatives, and other games' positions. The first five
        # have the numbers that `python/src/table.rs` gives them.
        self._listed: list[Term] = [Term(word) for word in ("0", *End.__members__, OTHERS)]
        self._numbers: dict[Term, int] = {term: number for number, term in enumerate(self._listed)}

    def __repr__(self) -> str:
        return f"<{'partizan' if self.is_partizan else 'impartial'} game {self.__name__}>"

    def __reduce__(self) -> str:
        return self.__qualname__

    def options(self, *arguments: Any, player: Player = "left") -> list[Option]:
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

    def _side(self, number: int, mover: int) -> tuple[Options, bool]:
        term = self._listed[number]
        return side(term, mover), _call(term).game.is_partizan

    def _parts(self, number: int, option: object) -> list[int]:
        return [self._number(term) for term in summands(self._listed[number], option)]

    def _blame(self, number: int, error: BaseException) -> BaseException:
        return blame(self._listed[number], error)

    def _repeats(self, cycle: list[int]) -> RulesError:
        names = [str(self._listed[number]) for number in (*cycle[:6], cycle[0])]
        line = " -> ".join(names[:-1] + ["..."] * (len(cycle) > 6) + names[-1:])
        return RulesError(names[0], f"play can repeat: {line}; bouton.arena solves games that may never end")

    def _has_goal(self, number: int, end: int) -> GoalError:
        return GoalError(
            f"{self._listed[number]} yields {End(end)}, so the game is won by a goal, not by the last move, "
            "and has no sums, negative, values or misère play"
        )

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
        return self._spelt(*self._graph(self._explored(calls, work), repeats))

    def _needed(self, call: Call, work: Work, need: Need, repeats: bool) -> str:
        """The same for one position, with no more than is needed if it has a goal or is large."""
        root = self._number(Term(call))
        if need.extent in ("turns", "positions") or self._grundy(root) is not None:
            with suppress(GoalError):
                return self._notation([call], work, repeats)
        found = self._search(root, need.extent, need.first, repeats, work.watch)
        if found is None:
            return self._notation([call], work, repeats)
        graph, has_goal, options = found
        most = None if work.verify else FREE_OPTIONS + OPTIONS_FOR_EACH * options
        with suppress(GoalError):
            if not has_goal and self._explore([root], work.watch, most):
                graph = self._graph([root], repeats)
        return self._spelt(*graph)

    def _spelt(self, order: list[int], options: list[str]) -> str:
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
    if isinstance(term.game, str):
        return term.game
    game, arguments = _call(term)
    spelt = _names.name(_names.word(game.__name__), arguments)
    return f"neg.{spelt}" if term.negated else spelt


def side(term: Term, mover: int) -> Options:
    """What the function gives for a position, when Left (0) or Right (1) is to move."""
    game, arguments = _call(term)
    try:
        options = game._run(arguments, PLAYERS[mover ^ term.negated])
    except Exception as error:
        if (blamed := blame(term, error)) is not error:
            raise blamed from error
        raise
    if isinstance(options, str) or not hasattr(options, "__iter__"):
        problem = f"it must yield its options or return a list, but it returned {_shown(options)}"
        raise RulesError(str(term), problem)
    return map(_negative, options) if term.negated else options


def _negative(option: Any) -> Any:
    return -option if isinstance(option, Position | Value) else option


def summands(owner: Term, option: object) -> list[Term]:
    """The positions whose sum an option of `owner` is."""
    terms: Iterable[Term]
    if isinstance(option, End):
        return [Term(option.name)]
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
    if isinstance(call, str | Board):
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
    """The exception to raise for one that came out of the function: as a rule the same, with a note of where."""
    if isinstance(error, RulesError):
        blamed = RulesError(str(term), f"it yields {error}")
        blamed.__cause__ = error
        return blamed
    if isinstance(error, Exception) and not isinstance(error, Unknown | MemoryError):
        error.add_note(f"while listing the options of {term}")
    return error


def _shown(thing: object) -> str:
    return f"{reprlib.repr(thing)} ({type(thing).__name__})"


def impartial(function: Callable[..., Options]) -> Game:
    """Turn a generator of options into a game in which both players have the same moves.

    The arguments, which must be hashable, are a position. An option is a position of any such game, a sum of
    them, a `Value`, 0 for nothing, or an `End` such as `WIN`. Play must end, but may be as long as memory allows.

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
