"""Hex: SGF, the protocol, and what a limit leaves."""

import pickle
from pathlib import Path

import pytest

import bouton


def test_a_game_is_read_and_its_winning_lines_are_saved(tmp_path: Path) -> None:
    (tmp_path / "game.sgf").write_text("(;FF[4]GM[11]SZ[4];B[a1];W[swap-pieces])")
    answer = bouton.solve(f"hex @{tmp_path / 'game.sgf'}", first="left")
    assert answer.position == "hex o.../..../..../...."
    assert "Left (Black) to move" in answer.read[0]
    answer.save(tmp_path / "lines.sgf")
    assert "AW[a1]PL[B]" in (tmp_path / "lines.sgf").read_text()
    assert bouton.strategy("hex 2x2").render("sgf").count("Black has won") == 3


def test_a_session_of_the_protocol() -> None:
    session = bouton.Htp()
    guess = session.send("genmove black", timeout=0.02)
    assert guess.success
    assert guess.note is not None
    assert guess.note.startswith(f"Not proved: {guess.response} is a guess")
    assert not session.send(f"play white {guess.response}").success


def test_a_limit_leaves_the_moves_that_are_proved() -> None:
    board = "/".join([".^10x"] * 5 + [".^11"] + [".^9ox"] * 5)
    with pytest.raises(bouton.Unknown) as raised:
        bouton.solve(f"hex {board}", first="right", all_moves=True, memory=600_000, threads=1)
    partial = pickle.loads(pickle.dumps(raised.value)).partial
    assert partial["right_first"]["unknown_moves"] == ["k6"]
