"""A game in progress."""

from typing import Self, Unpack

from . import _native
from ._errors import BadInput
from ._position import GameLike, Need, notation
from ._proof import ProofLike, source
from ._result import Labels, Picture, Player, Winner, result
from ._work import Settings, Work


class Play(Picture):
    """A game in progress, in which it is always known who wins. It draws the present position.

    Args:
        position: where it begins.
        first: who starts.
        misere: the player who has no move wins.
        settings: for each position that has to be solved; see `Settings`.

    >>> game = Play("nim 1 2")
    >>> game.winner, game.move("2->0"), game.move(), game.moves
    ('left', '2:2->0', '1:1->0', [])
    """

    def __init__(
        self,
        position: GameLike,
        *,
        first: Player = "left",
        misere: bool = False,
        **settings: Unpack[Settings],
    ) -> None:
        with Work(settings) as work:
            text = notation(position, work, None if misere else Need("turns", first))
            self._game = _native.Play(text, first, misere)
        self._settings = settings

    @classmethod
    def from_proof(
        cls, stored: ProofLike, *, first: Player | None = None, **settings: Unpack[Settings]
    ) -> Self:
        """Check a proof, and start the game that it is about. The winner's moves then come from the proof."""
        play = cls.__new__(cls)
        with Work(settings) as work:
            play._game = _native.Play.from_proof(work.native(), source(stored), first)
        play._settings = settings
        return play

    @property
    def position(self) -> str:
        """The present position."""
        return self._game.position()

    @property
    def mover(self) -> Player:
        """Whose turn it is."""
        return self._game.mover()

    @property
    def moves(self) -> list[str]:
        """The names of the mover's moves. A heap's are one range, and `...` stands for very many more."""
        return self._game.moves()

    def _advice(self) -> tuple[Winner, str | None]:
        with Work(self._settings) as work:
            return self._game.advice(work.native())

    @property
    def winner(self) -> Winner:
        """Who wins from here with best play, or `"draw"`."""
        return self._advice()[0]

    @property
    def winning_move(self) -> str | None:
        """A winning move of the mover's, if there is one."""
        winner, best = self._advice()
        return None if winner == "draw" else best

    @property
    def drawing_move(self) -> str | None:
        """In a draw, a move of the mover's that does not lose, unless the game is over."""
        winner, best = self._advice()
        return best if winner == "draw" else None

    def move(self, name: str | None = None) -> str:
        """Make a move and give its full name. With no name Bouton chooses: one that wins or draws, if any does."""
        if name is None:
            name = (self.moves and (self._advice()[1] or self._game.stubborn_move())) or None
        if name is None:
            raise BadInput(f"the game is over: {self.mover.title()} has no move")
        return self._game.play(name)

    def undo(self) -> bool:
        """Take back the last move, and say whether there was one."""
        return self._game.undo()

    def _file(self, name: str, labels: Labels) -> str:
        return self._game.draw(name, labels)

    def __repr__(self) -> str:
        ending = self._game.ending()
        if ending is None:
            return f"{self._game.diagram()}{self.mover.title()} to move."
        return f"{self._game.diagram()}{ending[1]}, so {result(ending[0])}."
