"""Games in the language of rules files, given as strings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._errors import BadInput
from ._position import Board, Position, Sum, Term, notation
from ._work import Work


@dataclass(frozen=True)
class Rules:
    """A game from the lines of a rules file. Calling it with a board gives a `Position`.

    A mistake in the lines raises `BadInput`, with its line and column.

    >>> clobber = Rules("left xo -> .x any-direction\\n right ox -> .o any-direction")
    >>> value(clobber("xxo")), solve(clobber(["xo", "ox"]) + "*").outcome
    (^, 'P')
    """

    text: str

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"expected the lines of the rules as one string, not {type(self.text).__name__}")
        _native.validate_rules(self.text)

    def __call__(self, board: str | Iterable[str]) -> Position:
        """The position on a board: a size such as `"3x3"`, rows parted by `/` or by new lines, or a list of rows."""
        rows = [row.strip() for row in (board.strip().splitlines() if isinstance(board, str) else board)]
        for row in rows:
            if len(row.split()) != 1:
                raise BadInput(f"a row of a board is one word, and {row!r} is not")
        name = re.search(r"^\s*name\s+([\w-]+)", self.text, flags=re.MULTILINE | re.IGNORECASE)
        position = Sum((Term(Board(name[1] if name else "rules", self.text, "/".join(rows))),))
        _native.validate(notation(position, Work({})))
        return position
