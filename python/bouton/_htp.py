"""The Hex Text Protocol."""

from dataclasses import dataclass
from typing import Unpack

from . import _native
from ._work import Settings, Work


@dataclass(frozen=True)
class HtpReply:
    """The reply to a command.

    Attributes:
        success: whether the command succeeded.
        response: its response, or why there is none.
        note: after a search, whether its answer is proved.
    """

    success: bool
    response: str
    note: str | None


class Htp:
    """A session of the protocol that HexGui speaks, as `bouton htp` holds one.

    >>> session = Htp()
    >>> session.send("boardsize 3").success
    True
    >>> session.send("dfpn-solver-find-winning black").response
    'c1 a2 b2 c2 a3'
    """

    def __init__(self) -> None:
        self._session = _native.Htp()

    def send(self, line: str, **settings: Unpack[Settings]) -> HtpReply:
        """Carry out one command. An empty line or a comment succeeds, with an empty response.

        Args:
            line: the command and its arguments.
            settings: `proof`, `timeout`, `memory`, `threads` and `progress`; see `Settings`.
        """
        with Work(settings) as work:
            return HtpReply(*self._session.respond(work.native(), line) or (True, "", None))
