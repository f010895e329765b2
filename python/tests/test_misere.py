"""Misère quotients and values."""

import pickle

import pytest

import bouton


@bouton.impartial
def kayles(n):
    for taken in (1, 2):
        for left in range(n - taken + 1):
            yield kayles(left) + kayles(n - taken - left)


def test_a_rule_has_a_quotient_that_tells_who_wins():
    found = bouton.quotient("octal 0.123")
    assert (found.order, found.p_portion, found.period) == (20, 5, (5, 5, True))
    assert found.proof.report.claims[1] == "quotient has period 5 from 5"
    assert all(found.product(word) == least for word, least in found.relations)
    for heaps in [(10, 2), (13, 3), (10**20, 333, 71)]:
        position = "octal 0.123 " + " ".join(map(str, heaps))
        assert found.outcome(*heaps) == bouton.solve(position, misere=True).outcome
    assert pickle.loads(pickle.dumps(found)).image(9) == found.image(9)
    assert "text" not in found.to_dict()
    assert "Order 20" in repr(found)


def test_a_python_game_has_the_quotient_of_its_rule():
    found = bouton.quotient(kayles, to=12)
    assert found.checked
    assert found.images == bouton.quotient("kayles", to=12).images[1:]
    assert found.outcome("kayles(8)", "kayles(4)") == "P"
    assert repr(found).startswith("kayles(0) to kayles(12): ")
    assert bouton.quotient(kayles(5) + "nim 2").order == 12


def test_a_limit_is_unknown_with_the_part_that_was_proved():
    with pytest.raises(bouton.Unknown) as raised:
        bouton.quotient("dawsons-kayles", max_order=100)
    assert (raised.value.limit, raised.value.partial.to, raised.value.partial.order) == ("order", 24, 24)
    with pytest.raises(bouton.BadInput, match="says nothing of heap 25"):
        raised.value.partial.outcome(25)


def test_values_and_equality():
    value = bouton.value(kayles(5), misere=True)
    assert (str(value), value.nim_value, value.genus, value.checked) == ("*[1,2,3,[2,3]]", 1, "4^146", True)
    assert value == bouton.value("kayles 5", misere=True) != bouton.value("nim 4", misere=True)
    assert bouton.compare(kayles(5), str(value), misere=True).relation == "="
    assert bouton.compare("nim 2 2", "0", misere=True).relation == "||"


@pytest.mark.parametrize("game", ["domineering 2x2", "hex 2x2", "nim", kayles])
def test_what_has_no_quotient_is_refused(game):
    with pytest.raises(bouton.BadInput):
        bouton.quotient(game)
