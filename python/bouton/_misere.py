"""Impartial games under misère play: quotients, canonical forms and the genus."""

from __future__ import annotations

import re
from typing import NamedTuple, Unpack

from . import _native
from ._errors import BadInput, Unknown
from ._games import Game
from ._position import Call, GameLike, Sum, Term, notation
from ._result import Outcome, Result
from ._sequence import Period
from ._work import Settings, Work, natural

POWER = re.compile(r"([a-z]\d*)(?:\^(\d+))?")


class Generator(NamedTuple):
    """A generator, the first heap or component whose image it is, and its product with each element, by number."""

    name: str
    component: int
    products: list[int]


class Quotient(Result):
    """The answer of `quotient`. An element is a word, such as `"1"` or `"ab^2"`.

    Attributes:
        order: how many classes the sums fall into.
        p_portion: how many of them the starter loses; `losing` lists those.
        relations: pairs of equal words. With `generators` they present the quotient.
        images: that of each heap from 0 to `to`, or of each of `components`.
        components: for a position or a game written in Python, the summands with a move that play reaches.
        period: the least period of the heaps' images, if one is proved. The quotient is then that of all heaps.
        extent: what it is the quotient of, in words.
    """

    game: str
    extent: str
    to: int | None
    order: int
    p_portion: int
    period: Period | None
    generators: list[Generator]
    relations: list[tuple[str, str]]
    elements: list[str]
    losing: list[str]
    components: list[str] | None
    images: list[str]
    seconds: float

    def _convert(self) -> None:
        self._shown: str = self._fields.pop("text")
        self._limit: str | None = self._fields.pop("limit")
        del vars(self)["text"], vars(self)["limit"]
        self.period = self._fields["period"] and Period(**self._fields["period"])
        self.generators = [Generator(**generator) for generator in self._fields["generators"]]
        self.relations = [(word, least) for word, least in self._fields["relations"]]

    def product(self, *words: str) -> str:
        """The element that some words multiply to."""
        products = {generator.name: generator.products for generator in self.generators}
        element = 0
        for word in words:
            powers = POWER.findall(word)
            if POWER.sub("", word) not in ("", "1") or any(name not in products for name, _ in powers):
                raise BadInput(f"{word!r} is no word in the generators {', '.join(products)}")
            for name, power in powers:
                for _ in range(int(power or 1)):
                    element = products[name][element]
        return self.elements[element]

    def _image(self, part: int | str) -> str:
        if self.components is not None:
            if part not in self.components:
                raise BadInput(f"{part!r} is none of the components of this quotient")
            return self.images[self.components.index(str(part))]
        if not isinstance(part, int) or part < 0:
            raise BadInput(f"a heap is a whole number, 0 or more, not {part!r}")
        if self.period and part > self.period.start:
            part = self.period.start + (part - self.period.start) % self.period.length
        if part >= len(self.images):
            raise BadInput(f"this is the quotient of {self.extent}, and says nothing of heap {part}")
        return self.images[part]

    def image(self, *parts: int | str) -> str:
        """The image of a sum of heaps, or of `components`."""
        return self.product(*map(self._image, parts))

    def outcome(self, *parts: int | str) -> Outcome:
        """`"P"` if the starter loses that sum under misère play, and otherwise `"N"`."""
        return "P" if self.image(*parts) in self.losing else "N"

    def _lines(self) -> list[str]:
        return [self._shown, ""]


def quotient(
    game: GameLike | Game,
    to: int | None = None,
    *,
    max_order: int | None = None,
    **settings: Unpack[Settings],
) -> Quotient:
    """Find the misère quotient of a heap game or an impartial position, with a checked proof.

    Args:
        game: a rule, such as `"octal 0.123"`; an `@impartial` function of one heap; or a position, which stands for
            all that play reaches from it.
        to: the largest heap. A function needs it. A rule goes on until a period is proved, or to heap 10,000.
        max_order: the largest monoid to try, which may be ten times the quotient; 10,000 by default.
        settings: `proof`, `timeout`, `memory` and `progress`; see `Settings`.

    Raises:
        Unknown: at a limit. Its `partial` is the quotient that was proved before, if there is one.

    >>> kayles = quotient("kayles")
    >>> kayles.order, kayles.p_portion, kayles.period
    (40, 9, Period(start=71, length=12, proved=True))
    >>> kayles.outcome(13, 4), kayles.image(10**30)
    ('P', 'ab^2')
    """
    to = None if to is None else natural("to", to, 63)
    max_order = None if max_order is None else natural("max_order", max_order, 16)
    with Work(settings) as work:
        name = None
        if isinstance(game, Game):
            if to is None:
                raise BadInput(f"say how far to go, as in quotient({game.__name__}, to=20)")
            name = f"{game.__name__}(0) to {game.__name__}({to})"
            game = Sum(tuple(Term(Call(game, game._bind((heap,), None))) for heap in range(to + 1)))
            to = None
        text = game if isinstance(game, str) else ""
        found = Quotient(_native.quotient(work.native(), text, notation(game, work), to, max_order))
    if name:
        found._shown = name + found._shown[found._shown.index(": the misère quotient") :]
        found.game = found._fields["game"] = name
    if found._limit:
        unknown = Unknown(found._fields["reason"], found._limit)
        unknown.partial = found
        raise unknown
    return found


class MisereValue(Result):
    """The answer of `value` with `misere=True`. Two are equal if their games are, and `str` gives the form.

    Attributes:
        value: the canonical form, such as `"*2"` or `"*[1,2,[2,3]]"`.
        nim_value: the size of the Nim heap beside which the starter loses.
        genus: such as `"4^146"`.
    """

    position: str
    value: str
    nim_value: int
    genus: str
    outcome: Outcome
    birthday: int
    nodes: int
    seconds: float

    def __eq__(self, other: object) -> bool:
        return self.value == other.value if isinstance(other, MisereValue) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.value)

    def __str__(self) -> str:
        return self.value

    def _lines(self) -> list[str]:
        return [
            f"{self.position} = {self.value}, misère play",
            f"Nim value {self.nim_value}, genus {self.genus}.",
        ]


def misere_value(game: GameLike, settings: Settings) -> MisereValue:
    with Work(settings) as work:
        return MisereValue(
            _native.misere_value(work.native(), notation(game, work)), position=str(game).strip()
        )
