"""Why there is no answer."""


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
    """

    __module__ = "bouton"

    def __init__(self, reason: str, limit: str) -> None:
        super().__init__(reason, limit)
        self.limit = limit

    def __str__(self) -> str:
        advice = {"time": "; allow more with timeout=", "memory": "; allow more with memory="}
        return f"{self.args[0]}{advice.get(self.limit, '')}"
