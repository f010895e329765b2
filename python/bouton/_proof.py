"""Proofs, and what the checker says of them."""

import json
import os
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from . import _native
from ._work import Work

Path: TypeAlias = str | os.PathLike[str]
ProofLike: TypeAlias = bytes | bytearray | Path


@dataclass(frozen=True, repr=False)
class Report:
    """What an accepted proof established.

    Attributes:
        accepted: always true, since a wrong proof raises `Rejected`.
        position: the position that the claims are about, as the checker read it.
        play: `"normal"` or `"misere"`.
        digest: the SHA-256 of the game as it was checked, whatever its spelling.
        claims: such as `"left starts, left wins"`.
        moves: for each claim, the winning first move that its proof plays, if it names one.
        figures: for each claim about a value, what else is proved of it, such as `"mean 3/4"`.
        lemmas: the lemmas that the proof may use.
        rules: the rules that the proof defines for itself.
        steps: the number of steps.
        bytes: the size of the proof.
        parts: how many separately checked parts it has.
        trusted_parts: how many of those were checked by the workers of a cluster, and not here.
        rules_confirmed: whether the proof's game graphs were also confirmed against Python functions.
    """

    accepted: bool
    position: str
    play: str
    digest: str
    claims: list[str]
    moves: list[str | None]
    lemmas: list[str]
    rules: list[str]
    steps: int
    bytes: int
    parts: int
    _text: str = field(compare=False)
    rules_confirmed: bool = False
    figures: list[list[str]] = field(default_factory=list)
    trusted_parts: int = 0

    @classmethod
    def of(cls, report: _native.Report) -> Self:
        """Convert the engine's own report. To get the report on a proof, call `check`."""
        fields = json.loads(report.json)
        known = {name: fields[name] for name in cls.__dataclass_fields__ if name in fields}
        return cls(**known, _text=report.text)

    def __repr__(self) -> str:
        return self._text


class Proof(bytes):
    """The bytes of a proof that the checker has accepted. `bouton check` and `bouton-check` read them too.

    Attributes:
        check_seconds: how long the checker took.
        verified: whether the checker that is proved in Lean accepted it too, which `verify=True` asks for.
            That covers its claims, and not the figures of values.
    """

    _report: Report | _native.Report
    check_seconds: float
    verified: bool

    def __new__(
        cls, content: bytes, report: Report | _native.Report, check_seconds: float, verified: bool = False
    ) -> Self:
        proof = super().__new__(cls, content)
        proof._report, proof.check_seconds = report, check_seconds
        proof.verified = verified
        return proof

    @property
    def report(self) -> Report:
        """What the checker found."""
        # It quotes every graph of the proof, so it is made only when it is asked for.
        if not isinstance(self._report, Report):
            self._report = Report.of(self._report)
        return self._report

    def __reduce__(self) -> tuple[Any, ...]:
        return Proof, (bytes(self), self.report, self.check_seconds, self.verified)

    def text(self) -> str:
        """The text form, which a person can read and edit."""
        return show(self)

    def save(self, path: Path) -> None:
        """Write the proof, whole or not at all: in the text form if the name ends in `.txt`."""
        _native.write(path, self.text().encode() if os.fspath(path).lower().endswith(".txt") else self)

    def summary(self) -> str:
        """How the answer was proved, in a sentence."""
        steps, lemmas = self.report.steps, self.report.lemmas
        how = f"with the lemma{'s' * (len(lemmas) > 1)} {', '.join(lemmas)}" if lemmas else "move by move"
        checked = "checked and verified" if self.verified else "and checked"
        if self.report.trusted_parts and not self.verified:
            checked = f"and checked here but for {self.report.trusted_parts:,} of its parts"
            checked += ", checked by the cluster's workers"
        return f"Proved in {steps:,} step{'s' * (steps != 1)} ({len(self):,} bytes), {how}, {checked}."

    def __repr__(self) -> str:
        return f"<{self.summary()}>"

    __str__ = __repr__


def source(proof: ProofLike) -> bytes | str:
    """The bytes of a proof, or its path. A string of several lines is the text of one."""
    if isinstance(proof, bytes):
        return proof
    if isinstance(proof, bytearray):
        return bytes(proof)
    if isinstance(proof, str) and ("\n" in proof or proof.startswith(("bouton-proof ", "HOA:"))):
        return proof.encode()
    if isinstance(proof, str | os.PathLike):
        return os.fspath(proof)
    hint = "; an answer found with proof=False has none" if proof is None else ""
    raise TypeError(f"a proof is bytes, text or a path, not {type(proof).__name__}{hint}")


def show(proof: ProofLike) -> str:
    """The text form of any proof, given as bytes, text or a path. This checks only its syntax."""
    with Work({}) as work:
        return _native.show(work.native(), source(proof))
