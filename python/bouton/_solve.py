"""Who wins."""

from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, Unpack

from . import _native
from ._cluster import Farm, Task
from ._errors import BadInput
from ._position import GameLike, Need, notation
from ._proof import Path
from ._result import OUTCOMES, Outcome, Player, Result, Winner
from ._work import Settings, Work


@dataclass(frozen=True)
class Verdict:
    """What happens when one player starts.

    Attributes:
        winner: `"left"`, `"right"` or `"draw"`.
        move: a winning first move; None if the starter does not win, or wins by having no move.
        winning_moves: all of them, if they were asked for.
        drawing_move: in a draw, a first move that does not lose.
        drawing_moves: every first move that leads to a draw, if all moves were asked for and the game can be drawn.
        certificate: the winner's trees, forests or matching, if the proof rests on them.
    """

    winner: Winner
    move: str | None
    winning_moves: list[str] | None = None
    drawing_move: str | None = None
    certificate: dict[str, Any] | None = field(default=None, repr=False)
    drawing_moves: list[str] | None = None

    def _sentence(self, starter: str) -> str:
        drawing = ", ".join(self.drawing_moves or filter(None, [self.drawing_move]))
        if self.winner == "draw":
            return f"If {starter} starts, it is a draw{drawing and f' by {drawing}'}."
        moves = ", ".join(self.winning_moves or filter(None, [self.move]))
        rest = f"{moves and f' by {moves}'}{drawing and f', and draws by {drawing}'}"
        return f"If {starter} starts, {self.winner.title()} wins{rest}."


class Answer(Result):
    """The answer of `solve`. It draws the position, and `save` writes `.svg`, `.tikz`, `.tex` or `.dot`.

    In Hex it also writes the winning lines, as `.sgf`.

    Attributes:
        outcome: `"L"` or `"R"` (that player wins whoever starts), `"N"` (the starter wins) or `"P"` (the starter
            loses); None if only one starter was solved, or a play is drawn.
        left_first: the verdict when Left starts, if it was asked for.
        right_first: the same for Right.
        routes: in the point game on a graph, the most routes that share no contested point.
        nodes: how many positions were searched.
        seconds: how long solving and checking took.
    """

    _optional = ("routes",)
    position: str
    play: str
    outcome: Outcome | None
    left_first: Verdict | None
    right_first: Verdict | None
    routes: int | None
    nodes: int
    seconds: float

    def _convert(self) -> None:
        def verdict(fields: dict[str, Any] | None) -> Verdict | None:
            return Verdict(**{key: fields.get(key) for key in Verdict.__match_args__}) if fields else None  # type: ignore[arg-type]

        self.left_first = verdict(self._fields.get("left_first"))
        self.right_first = verdict(self._fields.get("right_first"))

    @property
    def winner(self) -> Winner | None:
        """Who wins for every starter that was solved, or `"draw"`; None if that depends on who starts."""
        winners = {verdict.winner for verdict in (self.left_first, self.right_first) if verdict}
        return winners.pop() if len(winners) == 1 else None

    def _lines(self) -> list[str]:
        lines = [heading(self.position, self.play)]
        if self.outcome:
            lines.append(f"Outcome {self.outcome}: {OUTCOMES[self.outcome]}.")
        verdicts = {"Left": self.left_first, "Right": self.right_first}
        return lines + [verdict._sentence(starter) for starter, verdict in verdicts.items() if verdict]


def heading(position: str, play: str) -> str:
    shown = position if len(position) <= 200 else f"{position[:200]}..."
    return shown + (", misère play" if play == "misere" else "")


def named(game: GameLike) -> dict[str, str]:
    """The field `position` as the caller would write it. The library's own spelling of a string is kept."""
    return {} if isinstance(game, str) else {"position": str(game)}


def need(first: Player | None, misere: bool, all_moves: bool, *, in_parts: bool = False) -> Need | None:
    """How much of a game written in Python it takes to solve it."""
    if misere:
        return None
    return Need("turns") if in_parts else Need("moves" if all_moves else "result", first)


def solve(
    position: GameLike,
    *,
    first: Player | None = None,
    misere: bool = False,
    all_moves: bool = False,
    checkpoint: Path | None = None,
    part_time: float = 10,
    client: Any = None,
    **settings: Unpack[Settings],
) -> Answer:
    """Say who wins a position and by which move, with a checked proof.

    Args:
        position: a string in the notation of the manual, a `Position` or a `Value`.
        first: solve for this starter only, `"left"` or `"right"`.
        misere: the player who has no move wins.
        all_moves: find every winning move and every drawing one, and prove the verdict on each move.
        checkpoint: a folder that keeps each finished part, so that the same call goes on where it was stopped.
        part_time: the seconds that a part is searched before it is split into its moves.
        client: a Dask client, on whose workers the parts are solved. `memory` then holds for each.
        settings: `proof`, `timeout`, `memory`, `threads` and `progress`; see `Settings`.

    Raises:
        BadInput: the position is malformed.
        Unknown: a limit was reached. With `all_moves`, its `partial` has the moves that are proved.

    >>> solve("domineering 4x4").outcome
    'N'
    """
    if not part_time >= 0:
        raise BadInput(f"part_time is a number of seconds, 0 or more, not {part_time!r}")
    with Work(settings) as work:
        # A part may start at any turn.
        in_parts = checkpoint is not None or client is not None
        text = notation(position, work, need(first, misere, all_moves, in_parts=in_parts))
        if client is None:
            found = _native.solve(work.native(), text, first, misere, all_moves, (checkpoint, part_time))
            return Answer(found, **named(position))
        with closing(_native.Plan(work.native(), text, first, misere, all_moves, checkpoint)) as plan:
            farm = Farm(client, plan, Task(text, misere, part_time, work.memory))
            farm.run(lambda nodes: work.watch(nodes, 0))
            return Answer(plan.finish(), nodes=farm.nodes, **named(position))
