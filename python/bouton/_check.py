"""Checking a proof, and confirming its game graphs against the functions that they came from."""

import dataclasses
from collections.abc import Iterable, Iterator
from contextlib import suppress

from . import _games, _names, _native
from ._errors import Rejected, RulesError
from ._games import OTHERS, End, Game
from ._position import Call, Position, Term
from ._proof import ProofLike, Report, source
from ._work import Work

# The positions of a graph that are none of the function's, with what the graph must say of each.
MARKS = {(end.name, end.name.lower()) for end in End} | {(OTHERS, "?")}


def check(
    proof: ProofLike,
    *,
    rules: Game | Position | Iterable[Game | Position] | None = None,
    parts: Iterable[ProofLike] = (),
    game: ProofLike | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
) -> Report:
    """Check a proof with the independent checker, and raise `Rejected` if it is wrong.

    A proof about a game written in Python lists the game's positions and moves, and the checker takes that graph
    as given. With `rules`, the function is run afresh on every position listed, and must yield just the options
    listed, or at least those where the graph says that it leaves some out. The report says which was done.

    Args:
        proof: its bytes, its text, or the path of its file.
        rules: the decorated function, or several for a sum. If the arguments are objects that this process has
            not met, and no plain literals, give the position itself.
        parts: proofs to check first, whose claims later ones may cite.
        game: the path, bytes or lines of a file with the game that the proof must be about: a position, an
            arena, a parity game or another proof. For a game in extended HOA, the proof is a strategy of `synth`.
        timeout: seconds, after which `Unknown` is raised. By default a minute, and ten seconds for each MiB.
        memory: the most for the checker's tables, in bytes or as `"500M"`; 4G by default.

    >>> check(solve("nim 1 2 3").proof).claims
    ['left starts, right wins', 'right starts, left wins']
    """
    games = None if rules is None else list(dict.fromkeys(_games_in(rules)))
    with Work({"timeout": timeout, "memory": memory}) as work:
        game_file = None if game is None else source(game)
        accepted = _native.check(work.native(), source(proof), [source(part) for part in parts], game_file)
        report, graphs = Report.of(accepted), accepted.game_graphs
        if games is not None and not graphs:
            raise Rejected(f"the proof is about {report.position[:200]}, which is not written in Python")
        if games is None:
            line = "none was given, so the graph is not confirmed; rules= does that"
        else:
            used = {_confirm(graph, games, work).__name__: None for graph in graphs}
            line = f"the graph is confirmed against {', '.join(used)}"
    text = f"{report!r}\nfunction  {line}" if graphs else repr(report)
    return dataclasses.replace(report, rules_confirmed=games is not None, _text=text)


@dataclasses.dataclass(frozen=True, repr=False)
class Verified:
    """What the verified checker found true.

    Attributes:
        statement: the game and the claims, one a line, as that checker read them.
        seconds: how long it took.
        unverified_figures: how many figures of values the proof has, which only `check` knows.
        verified: always true, since any other result raises an exception.
    """

    statement: str
    seconds: float
    verified: bool = True
    unverified_figures: int = 0

    def __repr__(self) -> str:
        caveat = "\nNot verified: the figures of values, which only `check` knows."
        return f"verified\n{self.statement}{caveat if self.unverified_figures else ''}"


def verify(proof: ProofLike, *, timeout: float | None = None, memory: int | str | None = None) -> Verified:
    """Run `bouton-verified`, the checker that is proved in Lean, which is on PATH or at `BOUTON_VERIFIED`.

    A wrong proof raises `Rejected`. One with a step that this checker does not cover raises `Unknown`, whose
    `limit` is `"uncovered"`.

    Args:
        proof: its bytes, its text, or the path of its file.
        timeout: seconds, after which `Unknown` is raised.
        memory: the most that the checker may take, in bytes or as `"500M"`; 4G by default.
    """
    with Work({"timeout": timeout, "memory": memory}) as work:
        statement, seconds, figures = _native.verify(work.native(), source(proof))
        return Verified(statement, seconds, unverified_figures=figures)


def _games_in(rules: object) -> Iterator[Game]:
    if isinstance(rules, Game):
        yield rules
    elif isinstance(rules, Position):
        for call, _ in rules._terms():
            if isinstance(call, Call):
                call.game._number(Term(call))
                yield call.game
    elif isinstance(rules, Iterable) and not isinstance(rules, str):
        for one in rules:
            yield from _games_in(one)
    else:
        raise TypeError(f"rules must be made by @impartial or @partizan, and {rules!r} was not")


def _confirm(graph: str, games: list[Game], work: Work) -> Game:
    """The game whose graph this is. Several may share a name."""
    listed = [word.partition(":")[::2] for word in graph.split(" ")]
    last = listed[-1][0]
    failure = Rejected(f"the proof is about {last}, and no function of that name is among the rules")
    for game in games:
        if last.startswith(f"{_names.word(game.__name__)}("):
            try:
                _Confirmation(listed, game, work).run()
            except Rejected as rejected:
                failure = rejected
            else:
                return game
    raise failure


class _Confirmation:
    """Goes through a graph from its last position, so that most are met as options before their own turn."""

    def __init__(self, listed: list[tuple[str, str]], game: Game, work: Work) -> None:
        self.listed, self.game, self.work = listed, game, work
        self.numbers = {name: number for number, (name, _) in enumerate(listed, 1)}
        self.others = (self.numbers.get(OTHERS, -2),)
        self.terms: dict[int, Term] = {}
        self.found: dict[Term, int] = {}
        self.known: dict[str, Term] | None = None

    def run(self) -> None:
        for number, (name, text) in reversed(list(enumerate(self.listed, 1))):
            self.work.watch(len(self.listed) - number, 0)
            if (name, text) in MARKS:
                continue
            if any(name == word or text == mark for word, mark in MARKS):
                raise Rejected(f"the proof's graph has {name}:{text}, which no function gives")
            term = self.terms.get(number) or self.root(name)
            sides = text.split("|")
            if not isinstance(term.game, Call) or len(sides) != 1 + term.game.game.is_partizan:
                raise Rejected(f"{term} is {'partizan' if sides[1:] else 'impartial'} in the proof alone")
            for mover, side in enumerate(sides):
                self.compare(term, mover, side)

    def root(self, name: str) -> Term:
        if self.known is None:
            met = [term for term in self.game._listed if isinstance(term.game, Call)]
            self.known = {_games.name(term): term for term in met}
        term, arguments = self.known.get(name), _names.arguments(name)
        if term is None and arguments is not None:
            with suppress(RulesError):
                term = Term(Call(self.game, self.game._bind(arguments, None)))
        if term is None or _games.name(term) != name:
            raise Rejected(f"{name} is no position that {self.game.__name__} has met; give it as rules=")
        self.meet(term)
        return term

    def options(self, term: Term, mover: int) -> Iterator[object]:
        options = _games.side(term, mover)
        try:
            yield from options
        except Exception as error:
            if (blamed := _games.blame(term, error)) is not error:
                raise blamed from error
            raise

    def meet(self, term: Term) -> int:
        """The number of a position in the graph, or -1."""
        number = self.found.get(term)
        if number is None:
            number = self.found[term] = self.numbers.get(_games.name(term), -1)
            if number > 0 and self.terms.setdefault(number, term) != term:
                raise Rejected(f"the proof takes two different positions for {term}")
        return number

    def compare(self, term: Term, mover: int, text: str) -> None:
        sums = [option.split("+") if option != "0" else [] for option in text.split(",") if option]
        listed = {tuple(sorted(map(int, parts))) for parts in sums}
        if listed == {self.others}:
            return
        missing = listed - {self.others}
        for count, option in enumerate(self.options(term, mover), 1):
            parts = tuple(sorted(map(self.meet, _games.summands(term, option))))
            if parts not in listed and self.others not in listed:
                raise Rejected(f"{term} has the option {option!r}, which the proof's graph lacks")
            missing.discard(parts)
            if count % 4096 == 0:
                self.work.watch(len(self.terms), 0)
        if missing:
            spelt = " + ".join(self.listed[part - 1][0] for part in min(missing)) or "0"
            raise Rejected(f"the proof's graph gives {term} the option {spelt}, which the function does not")
