"""Loopy values."""

import pickle
from fractions import Fraction

import pytest

import bouton
from bouton import LoopyValue, value


def test_arithmetic_and_order():
    over, upon = value("over"), value("upon")
    assert isinstance(over, LoopyValue)
    assert over.checked
    assert repr(over + Fraction(1, 2) - value("^")) == "1/2over"
    assert -over == value("under") != over
    assert 0 < upon < over < Fraction(1, 64)
    assert value("^") < over
    assert (value("*") + upon).confused_with(0)
    assert 2 * over == abs(-over) == over
    assert len({over, over + over, upon}) == 2


def test_sides_and_draws():
    game = value("upon") - value("upon")
    assert (repr(game.onside), repr(game.offside), game.is_stopper) == ("^<on>", "v<on>", False)
    assert (game.outcome, game.winner("left")) == (None, "draw")
    assert game + 1 == value("1^<on> & 1v<on>")
    assert value("upon").degree == value("upon").upsum(-value("upon")) == game.onside
    assert bouton.compare("dud", 0).to_dict()["onside"] == ">"
    assert value(bouton.position("nim 1") + game) == game + value("*")
    assert bouton.solve(value("over") - 1).outcome == "R"


def test_stops_options_and_pickles():
    game = value("{5over|pass}")
    assert (game.left_stop, game.outcome) == (value("5over"), "L")
    assert value("upon*").left_options == [0, value("upon*")]
    again = pickle.loads(pickle.dumps(game))
    assert isinstance(again, LoopyValue)
    assert again == game
    assert again.checked


def test_a_short_result_is_an_ordinary_value():
    one = value("{0|on}")
    assert type(one) is bouton.Value
    assert one.checked
    assert (one + one, one.mean) == (2, 1)


def test_smiths_value():
    assert value("loopy-graph a:a,b b:").smith == "inf(0)"
    assert value("loopy-graph a:b,c b:a c:").nimber == 1


def test_what_is_lacking_says_so():
    for ask in (lambda g: g.mean, lambda g: g.atomic_weight, lambda g: g.thermograph(), lambda g: g.cool(1)):
        with pytest.raises(bouton.BadInput, match=r"repeat|cycle"):
            ask(value("over"))
    with pytest.raises(bouton.BadInput, match="stopper"):
        _ = value("dud").left_options
    with pytest.raises(bouton.Unknown, match="no stopper"):
        value("a{0,{1|1,{*,{1*|1*,a}|*}}|0}")
