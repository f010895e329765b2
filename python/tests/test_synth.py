"""Synthesis from extended HOA."""

import pickle

import pytest

import bouton

HEADER = 'HOA: v1 Start: 0 AP: 2 "in" "out" controllable-AP: 1 Acceptance: 0 t --BODY--'
COPY = f"{HEADER} State: 0 [0&1 | !0&!1] 0 --END--"
QUIET = f"{HEADER} State: 0 [!0] 0 --END--"


def test_a_controller_is_its_own_proof(tmp_path):
    (tmp_path / "copy.ehoa").write_text(COPY)
    for source in (COPY, COPY.encode(), tmp_path / "copy.ehoa", f"{tmp_path}/copy.ehoa"):
        answer = bouton.synth(source)
        assert (answer.realizable, answer.inputs, answer.outputs, answer.states) == (True, ["in"], ["out"], 1)
    assert answer.render("hoa").encode() == answer.proof
    answer.save(tmp_path / "copy.aag")
    for strategy in (answer.proof, tmp_path / "copy.aag"):
        assert bouton.check(strategy, game=tmp_path / "copy.ehoa").claims == [
            "realizable: the controller wins"
        ]
    with pytest.raises(bouton.Rejected, match="no edge"):
        bouton.check(answer.proof, game=QUIET)
    assert bouton.synth(COPY, format="aag").circuit == {"latches": 0, "gates": 0}
    assert pickle.loads(pickle.dumps(answer)).realizable


def test_the_environment_has_a_strategy_where_there_is_no_controller():
    answer = bouton.synth(QUIET)
    assert not answer.realizable
    assert repr(answer).startswith("Unrealizable")
    assert bouton.check(answer.proof, game=QUIET).claims == ["unrealizable: the environment wins"]


def test_a_file_that_is_cut_off():
    with pytest.raises(bouton.BadInput, match="cut off"):
        bouton.synth(COPY[:-3])
