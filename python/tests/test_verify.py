"""The checker that is proved in Lean. `./test lean` builds it, and runs the tests that need it."""

import os
import pickle
import shutil
from pathlib import Path

import pytest

import bouton

needs_checker = pytest.mark.skipif(
    not (os.environ.get("BOUTON_VERIFIED") or shutil.which("bouton-verified")),
    reason="bouton-verified is not built",
)


def test_a_missing_checker_gives_the_command_that_builds_it(
    monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    monkeypatch.setenv("BOUTON_VERIFIED", str(tmp_path / "nothing"))
    with pytest.raises(bouton.BadInput, match="lake build"):
        bouton.verify(bouton.solve("nim 1").proof or b"")
    with pytest.raises(bouton.BadInput, match="lake build"):
        bouton.solve("domineering 11x11", verify=True)


def test_there_is_nothing_to_verify_without_a_proof() -> None:
    with pytest.raises(bouton.BadInput, match="needs a proof"):
        bouton.solve("nim 1", verify=True, proof=False)


@needs_checker
def test_a_proof_says_whether_it_was_verified() -> None:
    checked = bouton.solve("hex 3x3").proof
    verified = bouton.solve("hex 3x3", verify=True).proof
    assert checked is not None
    assert not checked.verified
    assert verified is not None
    assert pickle.loads(pickle.dumps(verified)).verified


@needs_checker
def test_bytes_text_and_files_verify(tmp_path: Path) -> None:
    proof = bouton.solve("hex 3x3", first="left").proof
    assert proof is not None
    proof.save(tmp_path / "hex.proof")
    for source in (proof, proof.text(), tmp_path / "hex.proof"):
        assert bouton.verify(source).statement == "position hex 3x3\nleft starts, left wins"
    with pytest.raises(bouton.Rejected, match="step"):
        bouton.verify(proof.text().replace("left wins", "right wins"))


@needs_checker
def test_a_step_that_is_not_covered_is_unknown() -> None:
    with pytest.raises(bouton.Unknown, match="pairing") as raised:
        bouton.solve("hex 3x4", verify=True)
    assert raised.value.limit == "uncovered"


@needs_checker
def test_a_game_in_python_is_listed_whole_to_be_verified(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("bouton._games.FREE_OPTIONS", 0)
    game: bouton.Game = bouton.impartial(lambda n: [game(0), game(n - 1)] if n else [])
    assert bouton.solve(game(50), verify=True).outcome == "N"
    with pytest.raises(bouton.Unknown, match="with a goal") as raised:
        bouton.solve(bouton.impartial(lambda: [bouton.DRAW])(), verify=True)
    assert raised.value.limit == "uncovered"
