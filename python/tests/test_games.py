"""Games written in Python."""

import dataclasses
import functools
import gc
import pickle
import random
import signal
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import bouton


@bouton.impartial
def kayles(n):
    for take in (1, 2):
        for a in range(n - take + 1):
            yield kayles(a) + kayles(n - take - a)


@bouton.partizan
def take(n, player):
    for k in (1, 3) if player == "left" else (2, 3):
        if k <= n:
            yield take(n - k)


@bouton.impartial
def nim(n):
    return [nim(less) for less in range(n)]


@bouton.partizan
def domineering(free, player):
    for row, column in sorted(free):
        other = (row + 1, column) if player == "left" else (row, column + 1)
        if other in free:
            yield domineering(free - {(row, column), other})


def board(rows, columns):
    return domineering(frozenset((row, column) for row in range(rows) for column in range(columns)))


def test_kayles_is_the_built_in_game():
    assert [kayles(n).grundy for n in range(100)] == bouton.sequence("kayles", 99).values
    assert (kayles(20).grundy, bouton.value(kayles(27)), (kayles(27) + "nim 3").grundy) == (
        1,
        bouton.value("*8"),
        11,
    )
    assert bouton.solve(kayles(20) - "kayles 20").outcome == "P"
    for misere in (False, True):
        ours, theirs = (bouton.turns(game, misere=misere) for game in (kayles(9), "kayles 9"))
        assert (ours.outcome, ours.turns, ours.deciding) == (theirs.outcome, theirs.turns, theirs.deciding)
    assert bouton.solve(kayles(5), all_moves=True).left_first.winning_moves == [
        "kayles(5)->kayles(2)+kayles(2)"
    ]


def test_nim_and_domineering_give_the_known_figures():
    found = bouton.strategy(nim(7) + nim(11) + nim(13))
    assert (found.tree, found.positions) == ((56_167_022, 18_613_100), 480)
    heaps = bouton.impartial(
        lambda *sizes: [
            heaps(*sorted([*sizes[:at], less, *sizes[at + 1 :]]))
            for at, size in enumerate(sizes)
            for less in range(size)
        ]
    )
    assert bouton.strategy(heaps(7, 11, 13)).tree == found.tree
    assert bouton.value(board(3, 4)) == -1.5
    assert bouton.strategy(board(3, 3)).positions == 98
    assert bouton.turns(board(3, 4)).deciding == 136
    assert bouton.compare(board(3, 3), "domineering 3x3").relation == "="


@pytest.mark.parametrize("seed", range(30))
def test_random_games_agree_with_brute_force(seed):
    draw, is_partizan = random.Random(seed), seed % 2
    signs = (1, 1, -1)

    def side(n):
        sizes = [draw.choice((0, 1, 1, 1, 2, 3)) for _ in range(draw.randrange(4) if n else 0)]
        return [[(draw.choice(signs), draw.randrange(-(-n // k))) for _ in range(k)] for k in sizes]

    table = [{1: (left := side(n)), -1: side(n) if is_partizan else left} for n in range(7)]

    def options(n, player="left"):
        for parts in table[n][1 if player == "left" else -1]:
            yield sum(game(m) if sign > 0 else -game(m) for sign, m in parts)

    game = bouton.partizan(options) if is_partizan else bouton.impartial(options)

    @functools.cache
    def wins(state, mover, misere):
        after = [
            tuple(sorted([*state[:at], *state[at + 1 :], *((sign * inner, m) for inner, m in parts)]))
            for at, (sign, n) in enumerate(state)
            for parts in table[n][mover * sign]
        ]
        return any(not wins(it, -mover, misere) for it in after) if after else misere

    for misere in (False, True):
        answer = bouton.solve(game(6) - game(5), misere=misere)
        expected = [wins(((1, 6), (-1, 5)), mover, misere) for mover in (1, -1)]
        assert [answer.left_first.winner == "left", answer.right_first.winner == "right"] == expected
        assert bouton.check(answer.proof, rules=game).rules_confirmed


def test_games_add_to_each_other_and_to_built_in_ones():
    total = take(9) + kayles(4) - "domineering 2x3" + bouton.value("-1/2") + take(2)
    parts = [take(9), kayles(4), "-(domineering 2x3)", "-1/2", take(2)]
    assert bouton.value(total) == sum(bouton.value_many(parts))
    assert bouton.solve(total).outcome == bouton.value(total).outcome
    assert (
        repr(total)
        == "take(9) + kayles(4) - domineering 2x3 + (-1/2) + take(2)"
        == bouton.solve(total).position
    )
    assert pickle.loads(pickle.dumps(total)) == total
    assert "game-graph" not in bouton.solve(total).render("svg")


def test_options_may_be_other_games_and_values():
    @bouton.partizan
    def mixed(*heaps, player):
        yield bouton.value("{2|1}") + kayles(heaps[0]) if player == "left" else -take(heaps[1])

    proved = bouton.value(mixed(2, 2))
    assert proved == bouton.value("{{2|1} + *2 | {0|-1}}")
    assert bouton.check(proved.proof, rules=mixed).rules_confirmed


def test_a_position_is_the_same_however_it_is_called_and_is_listed_once():
    calls = []

    @bouton.impartial
    def down(n, step=2):
        calls.append(n)
        return [down(n - step, step=step)] if n >= step else []

    assert down(6) == down(n=6) == down(6, 2) != down(6, 3)
    assert calls == []
    assert (down(6).grundy, down(4, 2).grundy, bouton.solve(down(6)).outcome) == (1, 0, "N")
    assert calls == [6, 4, 2, 0]
    assert down.options(6) == [down(4)]


def test_a_sum_that_is_kept_never_changes():
    sums = [kayles(a) + kayles(9 - a) for a in range(5)]
    assert kayles(120).grundy == 4
    assert [repr(it) for it in sums] == [f"kayles({a}) + kayles({9 - a})" for a in range(5)]


def test_there_is_no_limit_on_recursion():
    @bouton.impartial
    def line(n):
        return [line(n - 1)] if n else []

    assert line(110_001).grundy == 1
    assert bouton.solve(line(110_000)).outcome == "P"
    assert bouton.solve(line(5000), misere=True).outcome == "N"
    wins = [(False, False)]
    for n in range(1, 5001):
        left, right = ([wins[n - k] for k in takes if k <= n] for takes in ((1, 3), (2, 3)))
        wins.append((any(not it[1] for it in left), any(not it[0] for it in right)))
    answer = bouton.solve(take(5000), timeout=60)
    assert (answer.left_first.winner == "left", answer.right_first.winner == "right") == wins[-1]


def test_a_generator_may_ask_about_other_positions_and_threads_may_share_a_game():
    @bouton.impartial
    def picky(n):
        return [picky(m) for m in range(n) if picky(m).grundy % 2 == 0]

    assert [picky(n).grundy for n in range(4)] == [0, 1, 1, 1]
    fresh = bouton.impartial(lambda n: (fresh(a) + fresh(n - 2 - a) for a in range(n - 1)))
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda n: fresh(n).grundy, range(500, 0, -1)))
    assert found == bouton.sequence("octal 0.07", 500)[:0:-1]


def test_a_game_that_is_dropped_is_freed():
    def make():
        game = bouton.impartial(lambda n: [game(n - 1) + game(0)] if n else [])
        assert game(5).grundy == 1
        return weakref.ref(game)

    dropped = make()
    gc.collect()
    assert dropped() is None


@pytest.mark.parametrize(
    ("options", "where", "words"),
    [
        (lambda game, n: [game(n - 1) if n > 2 else n - 1], "game(2)", r"option 1 \(int\) is no game"),
        (lambda game, n: [(game(0), game(0))], "game(3)", r"tuple\) is no game.*with \+"),
        (lambda game, n: [game([n])], "game(3)", r"game\(\[3\]\): .*hashable"),
        (lambda game, n: [game(n, n)], "game(3)", "too many"),
        (lambda game, n: None, "game(3)", "returned None"),
        (lambda game, n: game(1), "game(3)", r"returned game\(1\)"),
        (lambda game, n: [game(n % 2 + 1)], "game(2)", r"repeat: game\(2\) -> game\(1\) -> game\(2\)"),
        (lambda game, n: [take(1)], "game(3)", "impartial, but"),
        (lambda game, n: [bouton.position("nim 2")], "game(3)", "not written in Python"),
    ],
)
def test_a_mistake_names_its_position(options, where, words):
    @bouton.impartial
    def game(n):
        return options(game, n)

    for ask in (lambda it: it.grundy, bouton.solve, bouton.value):
        with pytest.raises(bouton.RulesError, match=words) as raised:
            ask(game(3))
        assert raised.value.position == where


@pytest.mark.parametrize("is_generator", [False, True])
def test_an_exception_comes_back_with_its_traceback_and_its_position(is_generator):
    divisors = [1, 1, 1, 1]

    def options(n):
        yield from [game(n - 1 // divisors[n])] if n else []

    game = bouton.impartial(options if is_generator else lambda n: list(options(n)))
    proof = bouton.solve(game(1)).proof
    divisors[1:3] = 0, 0
    asks = [lambda: game(3).grundy, lambda: bouton.solve(game(3)), lambda: bouton.value(game(3))]
    for ask, n in [*((ask, 2) for ask in asks), (lambda: bouton.check(proof, rules=game), 1)]:
        with pytest.raises(ZeroDivisionError) as raised:
            ask()
        assert raised.value.__notes__ == [f"while listing the options of {game(n)}"]
        assert raised.traceback[-1].name == "options"


def test_other_mistakes():
    with pytest.raises(bouton.RulesError, match=r"kayles\(\[1\]\)"):
        kayles([1])
    with pytest.raises(bouton.BadInput, match="not impartial"):
        _ = take(3).grundy
    with pytest.raises(TypeError, match="call it"):
        bouton.solve(kayles)
    with pytest.raises(TypeError, match="who moves"):
        bouton.partizan(lambda *heaps: [])


@pytest.mark.parametrize(
    "endless", [lambda game, n: [game(n + 1)], lambda game, n: iter(lambda: game(0), None)]
)
def test_limits_and_ctrl_c_stop_a_game_with_no_end(endless):
    game = bouton.impartial(lambda n: endless(game, n))
    for keywords in ({"timeout": 0.05}, {"memory": "1M"}):
        with pytest.raises(bouton.Unknown):
            bouton.solve(game(1), **keywords)
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        bouton.solve(game(1), timeout=30)


def test_the_report_says_whether_the_graph_was_confirmed(command, tmp_path):
    proof = bouton.solve(take(9) + kayles(4)).proof
    plain, confirmed = bouton.check(proof), bouton.check(proof, rules=[kayles, take])
    assert (plain.rules_confirmed, confirmed.rules_confirmed) == (False, True)
    assert "not confirmed" in repr(plain)
    assert "confirmed against take, kayles" in repr(confirmed)
    with pytest.raises(bouton.Rejected, match=r"kayles\(4\)"):
        bouton.check(proof, rules=take)
    with pytest.raises(bouton.Rejected, match="not written in Python"):
        bouton.check(bouton.solve("kayles 4").proof, rules=kayles)
    proof.save(tmp_path / "p")
    assert "taken as given" in command("check", "p").stdout


def variant(takes):
    @bouton.impartial
    def heap(n):
        return [heap(n - k) for k in takes if k <= n]

    return heap


def test_a_true_proof_about_other_rules_is_rejected():
    proof = bouton.solve(variant([1, 2])(6)).proof
    assert bouton.check(proof, rules=variant([2, 1, 1])).rules_confirmed
    with pytest.raises(bouton.Rejected, match=r"heap\(6\) has the option heap\(3\)"):
        bouton.check(proof, rules=variant([1, 2, 3]))
    with pytest.raises(bouton.Rejected, match=r"gives heap\(6\) the option heap\(4\)"):
        bouton.check(proof, rules=variant([1]))
    one, other = variant([1]), variant([2])
    assert bouton.check(bouton.solve(one(5) + other(5)).proof, rules=[one, other]).rules_confirmed


def test_confirming_runs_the_function_afresh():
    takes = [1, 2]
    game = variant(takes)
    proof = bouton.solve(game(6)).proof
    takes.append(5)
    with pytest.raises(bouton.Rejected):
        bouton.check(proof, rules=game)


@dataclasses.dataclass(frozen=True)
class Box:
    label: str


@pytest.mark.parametrize(
    "thing", ["a + b: 100% \n// é|", -1.5, (), (None,), frozenset(), frozenset("ab"), Box(" ")]
)
def test_any_hashable_argument_survives_the_proof(thing):
    def make():
        game = bouton.impartial(lambda thing, n: [game(thing, n - 1)] if n else [])
        return game

    proof = bouton.solve(make()(thing, 3), proof="text").proof
    assert bouton.check(proof, rules=make()(thing, 3) if isinstance(thing, Box) else make()).rules_confirmed
    assert bouton.Play.from_proof(proof).winner == "left"


def test_positions_that_look_alike_are_not_confused():
    class Mute:
        def __repr__(self):
            return "mute"

    game = bouton.impartial(lambda thing: [])
    with pytest.raises(bouton.RulesError, match="both written"):
        bouton.solve(game(Mute()) + game(Mute()))
