"""Values as Python numbers."""

import itertools
import math
import pickle
from fractions import Fraction

import pytest

import bouton
from bouton import value

NUMBERS = [0, 1, -3, Fraction(3, 4), Fraction(-5, 8)]
GAMES = ["*", "*2", "^", "v*", "{1|-1}", "{2|1}", "-1/2^", "Tiny(2)", "{3||1|0}"]


def test_numbers_agree_with_fractions():
    for x, y in itertools.product(NUMBERS, repeat=2):
        assert (value(x) + y, x - value(y), value(x) * value(y)) == (x + y, x - y, x * y)
        assert (value(x) < y, x <= value(y), value(x) == y) == (x < y, x <= y, x == y)
    for x in NUMBERS:
        for function in (hash, float, int, bool, abs, round, math.floor, math.ceil, lambda it: it / 4):
            assert function(value(x)) == function(Fraction(x))
    assert {1: "one", 0.75: "most"}[value("{1/2|1}")] == "most"


@pytest.mark.parametrize("text", GAMES)
def test_a_game_is_an_element_of_a_group(text):
    game = value(text)
    assert game - game == 0 == game + -game
    assert 3 * game == sum([game] * 3) == -(game * -3)
    assert value(str(game)) == game == value(game.explicit) == bouton.Value(text)
    assert game == value(
        f"{{{','.join(map(str, game.left_options))}|{','.join(map(str, game.right_options))}}}"
    )
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, hash(copy), copy.proof, copy.temperature) == (
        game,
        hash(game),
        game.proof,
        game.temperature,
    )


def test_equal_values_are_equal_however_they_were_found():
    games = [value(text) for text in GAMES]
    for g, h in itertools.combinations(games, 2):
        assert g + h == h + g
        assert (g + h) - h == g != h


def test_the_order_is_partial():
    up, star, switch = value("^"), value("*"), value("{1|-1}")
    assert 0 < up < Fraction(1, 1024)
    assert [star <= 0, star >= 0, star == 0, star.confused_with(0)] == [False, False, False, True]
    assert 0.0 < up < Fraction(1, 3) < math.inf
    assert -math.inf < switch < Fraction(4, 3)
    assert switch.confused_with(Fraction(1, 3))
    assert not switch < math.nan
    assert bouton.compare("domineering 3x4", -1).relation == "<"


def test_what_is_no_arithmetic_is_an_error():
    for attempt in (lambda: value("*") * value("^"), lambda: float(value("*")), lambda: value(1) + "1"):
        with pytest.raises(TypeError):
            attempt()
    for attempt in (lambda: value(1) + Fraction(1, 3), lambda: value(0.1), lambda: value(1) / 3):
        with pytest.raises(bouton.BadInput, match="power of two"):
            attempt()


def test_figures_and_operations():
    game = value("domineering 2x3")
    assert (game.mean, game.temperature, game.left_stop, game.right_stop) == (0.75, 1.25, 2, -0.5)
    assert (game.cool(1), game.freeze(), game.birthday) == (value("{1|1/2}"), value("3/4*"), 3)
    assert (value("*").heat(1), value(1).ordinal_sum(-1)) == (value("+-1"), 0.5)
    assert (value("^^*").atomic_weight, game.atomic_weight, value("1^").reduced_canonical_form) == (
        2,
        None,
        1,
    )
    assert (value("+-1").incentives, value("*3").nimber, game.nimber) == ([value("{2|0}")], 3, None)
    assert game.cool(1).unchecked_operations == []
    assert bouton.check(game.proof).claims == ["value {2|-1/2}"]
    assert "dominated" in " ".join(value("{0,1|}", explain=True).explanation)
    assert value("1/2")._repr_latex_().startswith("$\\")


def test_quick_arithmetic_agrees_with_the_proved():
    for g, h in itertools.combinations([value(text) for text in [*GAMES[::2], "^100", "3/4"]], 2):
        assert repr(g - h) == repr(value(f"({g}) - ({h})"))
        relation = bouton.compare(g, h).relation
        assert [g < h, g == h, g > h, g.confused_with(h)] == [relation == it for it in ("<", "=", ">", "||")]


def test_a_sum_is_proved_on_request():
    total = value("{2|1}") + value("^") - 1
    assert "proof" not in vars(total)
    report = bouton.check(total.proof)
    assert (report.position, report.claims) == ("{2^|1^} + -1", ["value {1^|^}"])
    assert "temperature 1/2" in report.figures[0]
    assert pickle.loads(pickle.dumps(total + 1)).checked


def test_a_sum_that_is_too_large_is_unknown():
    with pytest.raises(bouton.Unknown, match="2\\^64"):
        value(2**63) + value(2**63)


def test_the_operations_and_properties_of_cgsuite():
    up = value("^")
    found = [
        up.pow(3),
        up.pow_to(3),
        up.companion,
        value("1/2").norton_product(up),
        value(3).overheat("1*", 1),
    ]
    assert list(map(repr, found)) == ["^<3>", "^[3]", "^*", "{^^*|v*}", "3*"]
    assert (value("*2").conway_product("*2"), value(2).nim_product(3)) == (value("*3"), 1)
    assert (up.stop_count, up.follower_count, up.followers) == (3, 3, [0, value("*"), up])
    assert (up.uptimal_expansion, value("1/8").subordinate(1)) == ("0.1", -3)
    assert up.companion.unchecked_operations == ["Companion"]
    holding = {name for name in dir(up) if name.startswith("is_") and getattr(up, name)}
    kinds = ["all_small", "atomic", "infinitesimal", "numberish", "number_up_star", "uptimal"]
    assert holding == {f"is_{kind}" for kind in kinds}
    assert bouton.inspect("domineering 2x2", "LeftOptions.Size").value == 2
