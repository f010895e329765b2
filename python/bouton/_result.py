"""What all answers share: their fields, their proof, and the files that they write."""

import json
import os
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeAlias

from . import _native
from ._errors import BadInput
from ._proof import Path, Proof

Player: TypeAlias = Literal["left", "right"]
Winner: TypeAlias = Player | Literal["draw"]
Outcome: TypeAlias = Literal["L", "R", "N", "P"]

#: Whether a picture has its caption, its key and its coordinates.
Labels: TypeAlias = tuple[bool, bool, bool]
ALL_LABELS = (True, True, True)

OUTCOMES = {
    "L": "Left wins, whoever starts",
    "R": "Right wins, whoever starts",
    "N": "whoever starts wins",
    "P": "whoever starts loses",
}


def result(winner: Winner) -> str:
    return "it is a draw" if winner == "draw" else f"{winner.title()} wins"


def parse(text: str) -> Any:
    """JSON whose counts may have more digits than `int` agrees to read."""
    try:
        return json.loads(text)
    except ValueError:
        return json.loads(text, parse_int=lambda digits: int(Decimal(digits)))


def proof_of(found: _native.Found) -> Proof | None:
    return None if found.proof is None else Proof(*found.proof)


class Picture:
    """Something that draws itself in Jupyter, and that can be written to a file."""

    __slots__ = ()

    def _file(self, name: str, labels: Labels) -> str | None:
        """The text of a file with this name, or None if there is nothing to write."""
        raise NotImplementedError

    def _text(self, name: str, labels: Labels) -> str:
        text = self._file(name, labels)
        if text is None:
            raise BadInput(f"this {type(self).__name__} has no picture or table; unpickled ones never have")
        return text

    def render(
        self, format: str = "svg", *, caption: bool = True, key: bool = True, coordinates: bool = True
    ) -> str:
        """The text of a file in a format such as `"svg"`, `"tikz"`, `"tex"`, `"dot"`, `"csv"` or `"json"`.

        SVG and TikZ can leave out the `caption` above the picture, the `key` to its colours and marks, and the
        `coordinates`, which are the names of rows, columns and vertices.
        """
        return self._text(f"file.{format}", (caption, key, coordinates))

    def save(self, path: Path, *, caption: bool = True, key: bool = True, coordinates: bool = True) -> None:
        """Write a file, whole or not at all, in the format that its extension names. See `render`."""
        _native.write(path, self._text(os.fspath(path), (caption, key, coordinates)).encode())

    def _repr_svg_(self) -> str | None:
        try:
            return self._file("file.svg", ALL_LABELS)
        except BadInput:
            return None


class Drawing(Picture):
    """A picture or a table of an answer. It draws itself in Jupyter, and has `render` and `save`."""

    def __init__(self, found: _native.Found, **view: Any) -> None:
        self._found, self._view = found, view

    def _file(self, name: str, labels: Labels) -> str | None:
        return self._found.render(name, labels, **self._view)


class Result(Picture):
    """An answer to a question.

    Its attributes include every field that the command line prints with `--json`. A pickled copy keeps them and
    the proof, and loses the pictures.

    Attributes:
        proof: the proof that the checker accepted, or None if there is none.
        checked: whether there is one.
    """

    #: Fields that the JSON may leave out.
    _optional: ClassVar[tuple[str, ...]] = ()

    def __init__(self, found: _native.Found, **fields: Any) -> None:
        self._found: _native.Found | None = found
        self._fields: dict[str, Any] = parse(found.json) | fields
        vars(self).update(dict.fromkeys(self._optional) | self._fields)
        self.proof = proof_of(found)
        self.checked = self.proof is not None
        self._convert()

    @cached_property
    def unchecked_operations(self) -> list[str]:
        """The operations, such as `OrdinalSum`, whose results the proof takes as given."""
        return list(self._fields.get("unchecked_operations", []))

    @cached_property
    def read(self) -> list[str]:
        """What each file that the position names was read as."""
        return list(self._fields.get("read", []))

    def _convert(self) -> None:
        """Give fields their Python types."""

    def to_dict(self) -> dict[str, Any]:
        """What the command line prints with `--json`."""
        return dict(self._fields)

    def _file(self, name: str, labels: Labels) -> str | None:
        return self._found and self._found.render(name, labels)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_found": None}

    def _lines(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        proof = self.proof.summary() if self.proof else "Not checked: no proof was written."
        unchecked = [f"Not checked: the result of {name}." for name in self.unchecked_operations]
        return "\n".join([*self._lines(), *unchecked, proof])
