"""Sequences and conjectures."""

import itertools
import json

import numpy as np
import pytest

import bouton


def octal(code):
    """The game of an octal code, written out in Python."""

    @bouton.impartial
    def heap(n):
        for taken, digit in enumerate(map(int, code.replace(".", "")[: n + 1])):
            rest = n - taken
            if digit & (2 if rest else 1):
                yield heap(rest)
            if digit & 4:
                yield from (heap(a) + heap(rest - a) for a in range(1, rest))

    return heap


def test_a_built_in_sequence(command, tmp_path):
    found = bouton.sequence("octal 0.07", 300)
    assert (
        found.values == json.loads(command("sequence", "octal 0.07", "--to", 300, "--json").stdout)["values"]
    )
    assert (found.period, len(found), found[300]) == ((53, 34, True), 301, found.last)
    assert np.asarray(found).tolist() == list(found)
    found.save(tmp_path / "b.txt")
    assert (tmp_path / "b.txt").read_text().startswith("0 0\n1 0\n2 1\n")
    assert np.asarray(bouton.sequence("wythoff", 4), dtype=float).shape == (5, 5)
    assert bouton.sequence("kayles", 10**12, summary=True).values is None
    with pytest.raises(bouton.BadInput, match="whole number"):
        bouton.sequence("kayles", -1)


@pytest.mark.parametrize(
    ("code", "rule"),
    [("0.77", "octal 0.77"), ("0.137", "octal 0.137"), ("4.3", "octal 4.3"), ("0.3033", "subtraction 1,3,4")],
)
def test_a_game_of_one_heap_is_recognised(code, rule):
    game = octal(code)
    found, built_in = bouton.sequence(game, 200), bouton.sequence(rule, 200)
    assert (found.values, found.matches) == (built_in.values, rule)
    assert found.period == built_in.period._replace(proved=False)
    assert rule in repr(found)
    assert "observed only" in found.render("svg")
    report = bouton.check(found.proof, rules=game)
    assert [bouton.value(claim.split()[1]).nimber for claim in report.claims[:30]] == found[:30]


def test_only_the_very_same_moves_match():
    grundy = bouton.impartial(lambda n: [grundy(a) + grundy(n - a) for a in range(1, n) if 2 * a != n])
    assert bouton.sequence(grundy, 40).matches == "grundy"
    rules = [
        lambda game, n: [game(m) for m in range(n)],
        lambda game, n: [game(n - k) for k in (1, 2) if k <= n and (n, k) != (33, 2)],
        lambda game, n: [game(a) + game(n - 1 - a) for a in range(n) if (n, a) not in ((21, 10), (99, 0))],
        lambda game, n: [game(1) + game(1) + game(n - 3)] if n > 3 else [],
        lambda game, n: [game(n - 2)] if n > 0 else [],
        lambda game, n: [],
    ]

    def matches(rule):
        game = bouton.impartial(lambda n: rule(game, n))
        return bouton.sequence(game, 40).matches

    assert [matches(rule) for rule in rules] == [None] * len(rules)


def test_a_conjecture_gives_the_range_or_the_least_counterexample():
    game = octal("0.333")
    held = bouton.conjecture(game, lambda n: n % 4, over=range(300))
    assert (bool(held), held.counterexample, held.confirmed, held.checked) == (
        True,
        None,
        [*range(300)],
        True,
    )
    assert len(bouton.check(held.proof, rules=game).claims) == 300
    failed = bouton.conjecture(game, lambda n: n % 4 if n < 10 else 0, over=range(50, -1, -1))
    assert (bool(failed), failed.counterexample, failed.predicted, failed.actual) == (False, 10, 0, 2)
    assert bouton.conjecture(game, lambda n: n < 1, over=itertools.count()).counterexample == 4
    assert "Not checked" in repr(bouton.conjecture(game, lambda n: n % 4, over=[1], proof=False))


def test_a_formula_may_be_about_outcomes_or_values():
    game, pairs = octal("0.333"), list(itertools.product(range(5), repeat=2))
    assert bouton.conjecture(game, lambda n: "NP"[n % 4 == 1], over=range(20), misere=True)
    assert bouton.conjecture(game, lambda n: n % 4 == 0, over=np.arange(20))
    assert bouton.conjecture(game, lambda n: bouton.value(f"*{n % 4}"), over=range(9))
    assert bouton.conjecture("nim", lambda a, b: a ^ b, over=pairs)
    wrong = bouton.conjecture("wythoff", lambda a, b: a == b == 0, over=pairs)
    assert (wrong.counterexample, bouton.check(wrong.proof).position) == ((1, 2), "wythoff 1 2")
    assert bouton.conjecture(lambda n: f"domineering {n}x1", lambda n: n // 2, over=range(1, 9))
    # It is worth a star, which in a partizan game is not what 1 means.
    assert not bouton.conjecture("clobber", lambda board: 1, over=["xo"])


def test_mistakes_in_a_conjecture():
    game = octal("0.3")
    for formula, keywords in [(str, {}), (int, {"misere": True}), (int, {"over": []})]:
        with pytest.raises(bouton.BadInput):
            bouton.conjecture(game, formula, **{"over": [1]} | keywords)
    with pytest.raises(ZeroDivisionError, match="in the case 0"):
        bouton.conjecture(game, lambda n: 1 // n, over=range(3))
    with pytest.raises(bouton.Unknown):
        bouton.conjecture(game, lambda n: n % 2, over=itertools.count(), timeout=0.05)
