"""Bare pictures, lists of boards, and tables of values."""

import pickle
from fractions import Fraction
from pathlib import Path

import pytest

import bouton


def test_draw_and_labels(tmp_path: Path) -> None:
    assert "<text" in bouton.draw("domineering 11x11").render()
    bouton.draw("snort K4", tmp_path / "bare.svg", coordinates=False)
    assert "<text" not in (tmp_path / "bare.svg").read_text()
    answer = bouton.solve("domineering 2x2")
    assert answer.render().count("<text") == answer.render(caption=False).count("<text") + 3
    with pytest.raises(bouton.BadInput):
        bouton.draw("chess")


def test_a_table_agrees_with_each_value(tmp_path: Path) -> None:
    boards = bouton.list_boards("domineering 3x3")
    assert len(bouton.list_boards("domineering 3x3", negatives=False)) == 35 < len(boards)
    table = bouton.value_table(boards)
    for board, row in zip(boards, table, strict=True):
        value = bouton.value(board)
        assert (row.position, row.value, row.temperature) == (str(board), str(value), value.temperature)
    assert table.proof is not None
    assert len(bouton.check(table.proof).claims) == len(boards)
    assert pickle.loads(pickle.dumps(table)).rows == table.rows

    hottest = bouton.value_table(boards, sort="temperature", top=2)
    assert [row.temperature for row in hottest] == [Fraction(3, 2), Fraction(5, 4)]
    hottest.save(tmp_path / "hot.csv")
    assert len((tmp_path / "hot.csv").read_text().splitlines()) == 3
    assert len(bouton.value_table([])) == 0


def test_boards_under_rules_that_are_a_string() -> None:
    rules = bouton.Rules("left ./. -> #/#\nright .. -> ##")
    ours = bouton.value_table(bouton.list_boards(rules("2x3")))
    theirs = bouton.value_table(bouton.list_boards("domineering 2x3"))
    assert [row.value for row in ours] == [row.value for row in theirs]
