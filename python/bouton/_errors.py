"""Why there is no answer."""

from typing import Any


class Error(Exception):
    """The base of every exception that Bouton defines."""

    __module__ = "bouton"


class BadInput(Error, ValueError):
    """A position, a file or an argument is malformed. The message names the place and the cause."""

    __module__ = "bouton"


class RulesError(BadInput):
    """A game written in Python misbehaves.

    Attributes:
        position: where it does, such as `kayles(3)`.
    """

    __module__ = "bouton"

    def __init__(self, position: str, problem: str) -> None:
        super().__init__(position, problem)
        self.position = position

    def __str__(self) -> str:
        return "{}: {}".format(*self.args)


class Rejected(Error):
    """The checker does not accept a proof. The message gives the place and the reason."""

    __module__ = "bouton"


class Unknown(Error):
    """A limit was reached, so the answer is unknown.

    Attributes:
        limit: which one, such as `"time"`, `"memory"`, `"repetition"`, `"depth"` or `"number"`.
        partial: after `quotient`, the part that was proved, if there is one. After `solve` with `all_moves`, what is
            proved of each move, as the command line prints it with `--json`.
    """

    __module__ = "bouton"
    partial: Any = None

    def __init__(self, reason: str, limit: str) -> None:
        super().__init__(reason, limit)
        self.limit = limit

    def __str__(self) -> str:
        keyword = {"time": "timeout", "memory": "memory", "order": "max_order"}.get(self.limit)
        return f"{self.args[0]}; allow more with {keyword}=" if keyword else str(self.args[0])
