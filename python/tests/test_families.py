"""Positions with an N in them."""

import pickle

import pytest

import bouton


def test_a_strip_has_a_theorem() -> None:
    found = bouton.family("domineering 3xN", 6)
    assert found.outcomes == list("LNNRRR") == list(found)
    assert found.period == bouton.Period(4, 1, True)
    assert found[1] == "L"
    assert found.exceptions == []
    assert found.proof
    assert bouton.check(found.proof).claims == ["outcomes LNN(R) from 1"]
    assert "Theorem" in repr(pickle.loads(pickle.dumps(found)))
    assert bouton.solve("domineering 3x1000001").outcome == "R"


def test_sequence_takes_a_family() -> None:
    found = bouton.sequence("subtraction 1|1,2", 3)
    assert isinstance(found, bouton.Family)
    assert found.values == ["0", "*", "v", "vv*"]
    assert found.value_period == bouton.Period(1, 1, True)
    assert found.saltus == "v*"
    assert found.render("csv").startswith("heap,outcome,value\n")


def test_own_rules_give_a_conjecture() -> None:
    cram = bouton.Rules("both .. -> ## any-direction")
    found = bouton.family("2xN", 8, rules=cram, values=True)
    assert found.period == bouton.Period(1, 2, False)
    assert found.values == ["*", "0"] * 4
    assert "Conjecture" in repr(found)


def test_a_family_needs_an_n() -> None:
    with pytest.raises(bouton.BadInput, match="`N` for a number"):
        bouton.family("domineering 3x3")
    with pytest.raises(IndexError):
        bouton.family("nim N", 3)[0]
