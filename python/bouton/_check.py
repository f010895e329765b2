"""Checking a proof."""

from collections.abc import Iterable

from . import _native
from ._proof import ProofLike, Report, source
from ._work import Work


def check(proof: ProofLike, *, parts: Iterable[ProofLike] = (), timeout: float | None = None) -> Report:
    """Check a proof with the independent checker, and raise `Rejected` if it is wrong.

    Args:
        proof: its bytes, its text, or the path of its file.
        parts: proofs to check first, whose claims later ones may cite.
        timeout: seconds, after which `Unknown` is raised.

    >>> check(solve("nim 1 2 3").proof).claims
    ['left starts, right wins', 'right starts, left wins']
    """
    with Work({"timeout": timeout}) as work:
        return Report.of(_native.check(work.native(), source(proof), [source(part) for part in parts]))
