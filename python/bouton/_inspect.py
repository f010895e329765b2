"""The questions about a game whose answer is no game."""

from typing import Any, Unpack

from . import _native
from ._position import GameLike, notation
from ._result import Result
from ._work import Settings, Work


class Inspection(Result):
    """The answer of `inspect`. Its proof is of the value of the game.

    Attributes:
        value: a truth value, a word, a count, or a list of games in the notation of the manual. A sensible
            option is a pair: a canonical option, and the moves that are at least as good.
        derived: `["value"]` if that was only computed, as all are but the outcome class.
    """

    position: str
    property: str
    value: Any
    derived: list[str]
    nodes: int
    seconds: float

    def _lines(self) -> list[str]:
        caveat = ["Computed from the game, and not checked."] if self.derived else []
        return [f"{self.property}: {self.value}", *caveat]


def inspect(game: GameLike, property: str, **settings: Unpack[Settings]) -> Inspection:
    """Find a property of a game under CGSuite's name, such as `IsAllSmall`, `Followers` or `LeftOptions.Size`.

    >>> inspect("domineering 2x3", "SensibleLeftOptions").value
    [['2', ['b1-b2']]]
    """
    with Work(settings) as work:
        written = notation(game, work)
        text, rules = (written, ()) if isinstance(written, str) else written
        found = _native.inspect(work.native(), (f"({text}).{property}", rules))
        return Inspection(found, position=str(game).strip())
