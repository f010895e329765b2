"""Games written in Python that are won by a goal or drawn, and games that are too large to list."""

import functools
import pickle
import random

import pytest

import bouton
from bouton import DRAW, LOSS, WIN

SCORES = {WIN: 1, DRAW: 0, LOSS: -1}
OTHER = {"left": "right", "right": "left"}
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def new_tic_tac_toe(calls):
    @bouton.partizan
    def noughts(cells, player):
        calls.append((cells, player))
        stone = "x" if player == "left" else "o"
        for at in range(9):
            if cells[at] == ".":
                after = cells[:at] + stone + cells[at + 1 :]
                if any(all(after[cell] == stone for cell in line) for line in LINES):
                    yield WIN
                else:
                    yield noughts(after) if "." in after else DRAW

    return noughts


noughts = new_tic_tac_toe([])


def test_a_draw_is_proved_from_a_small_part_of_the_game(command, tmp_path):
    calls = []
    game = new_tic_tac_toe(calls)
    answer = bouton.solve(game("." * 9), first="left")
    assert (answer.winner, answer.left_first.move) == ("draw", None)
    assert answer.left_first.drawing_move == "noughts('.........')->noughts('x........')"
    # Alternating play reaches 4,520 turns with a move.
    assert len(calls) == len(set(calls)) < 4520 / 3
    answer.proof.save(tmp_path / "p")
    checked = command("check", "p").stdout
    assert "left starts, draw" in checked
    assert "some of their moves, taken as given" in checked
    assert bouton.check(answer.proof, rules=noughts).rules_confirmed
    assert bouton.solve(game("." * 9), first="left").proof == answer.proof


@pytest.mark.parametrize("seed", range(60))
def test_random_games_agree_with_brute_force(seed):
    draw, is_partizan = random.Random(seed), seed % 2
    ends = [[WIN, DRAW, DRAW, LOSS, 0], [DRAW, LOSS], [WIN, LOSS, LOSS]][seed % 3]

    def side(n):
        count = draw.choice((0, 1, 2, 2, 3, 3, 4))
        return [
            draw.randint(max(1, n - 6), n - 1) if n > 1 and draw.random() < 0.85 else draw.choice(ends)
            for _ in range(count)
        ]

    table = [{"left": (left := side(n)), "right": side(n) if is_partizan else left} for n in range(25)]

    def options(n, player="left"):
        return [game(it) if it and it not in SCORES else it for it in table[n][player]]

    game = bouton.partizan(options) if is_partizan else bouton.impartial(options)

    def after(option, mover):
        return SCORES[option] if option in SCORES else -score(option, OTHER[mover]) if option else 1

    @functools.cache
    def score(n, mover):
        return max((after(option, mover) for option in table[n][mover]), default=-1)

    def moves(n, mover, wanted):
        leads = [it for it in dict.fromkeys(table[n][mover]) if after(it, mover) == wanted]
        root = repr(game(n)).replace(" ", "")
        return [
            f"{root}->{repr(game(it)).replace(' ', '') if it and it not in SCORES else it}" for it in leads
        ]

    for n, all_moves in [(24, False), (23, True), (22, False), (21, True)]:
        answer = bouton.solve(game(n), all_moves=all_moves)
        assert bouton.check(answer.proof, rules=game).rules_confirmed
        for mover, verdict in [("left", answer.left_first), ("right", answer.right_first)]:
            expected = score(n, mover)
            assert verdict.winner == {1: mover, 0: "draw", -1: OTHER[mover]}[expected]
            assert (verdict.move or verdict.drawing_move) in (
                moves(n, mover, expected) if expected >= 0 else [None]
            )
            if all_moves:
                assert verdict.winning_moves == moves(n, mover, 1)
                assert (verdict.drawing_moves or []) == moves(n, mover, 0)


@pytest.mark.parametrize(
    "ask",
    [
        bouton.value,
        lambda it: bouton.solve(it + "*"),
        lambda it: bouton.solve(it + it),
        lambda it: bouton.solve(-it),
        lambda it: bouton.solve(it, misere=True),
        lambda it: bouton.compare(it, 0),
        lambda it: bouton.strategy(it, misere=True),
        lambda it: it.grundy,
    ],
)
def test_what_has_no_meaning_with_a_goal_is_refused(ask):
    game = bouton.impartial(lambda n: [game(n - 1)] if n else [DRAW])
    for _ in ("before it is solved", "and after"):
        with pytest.raises(bouton.BadInput, match=r"\(0\) yields DRAW, so the game is won by a goal"):
            ask(game(3))
        assert bouton.solve(game(3)).winner == "draw"


def test_an_option_of_a_game_with_a_goal_is_no_sum():
    game = bouton.impartial(lambda n: [game(n - 1) + game(0)] if n else [WIN])
    with pytest.raises(bouton.BadInput, match="has no sums"):
        bouton.solve(game(2))
    for add in (lambda: game(1) + WIN, lambda: WIN + game(1)):
        with pytest.raises(bouton.BadInput, match="WIN ends the whole game"):
            add()
    assert pickle.loads(pickle.dumps(LOSS)) is LOSS


def test_play_that_repeats_or_has_no_end():
    circle = bouton.impartial(lambda n: [LOSS, circle(1 - n)])
    with pytest.raises(bouton.RulesError, match="play can repeat"):
        bouton.solve(circle(0))
    endless = bouton.impartial(lambda n: [LOSS, endless(n + 1)])
    with pytest.raises(bouton.Unknown, match="memory"):
        bouton.solve(endless(0), memory="1M")
    early = bouton.impartial(lambda n: [early(n + 1), *[WIN] * (n == 0)])
    assert bouton.solve(early(0)).outcome == "N"


def test_a_game_with_no_goal_is_listed_whole_unless_it_is_large(monkeypatch):
    monkeypatch.setattr("bouton._games.FREE_OPTIONS", 100)
    game = bouton.impartial(lambda n: [game(0), game(n - 1)] if n else [])
    small, large = (bouton.solve(game(n)) for n in (40, 10**30))
    assert small.outcome == large.outcome == "N"
    assert "41 positions and their moves" in repr(small.proof.report)
    assert "3 positions and some of their moves" in repr(large.proof.report)
    assert bouton.check(large.proof, rules=game).rules_confirmed


def variant(table):
    @bouton.impartial
    def game(n):
        return [game(it) if isinstance(it, int) else it for it in table[n]]

    return game


def test_a_partial_graph_is_confirmed_only_against_rules_that_it_fits():
    table = {3: [2, 1], 2: [WIN], 1: [LOSS, 0], 0: [LOSS, WIN]}
    proof = bouton.solve(variant(table)(3), proof="text").proof
    # The proof says nothing of the winner's other moves.
    assert bouton.check(proof, rules=variant(table | {3: [1, DRAW], 2: [], 0: [WIN]})).rules_confirmed
    for change, words in [
        ({3: [2]}, r"gives game\(3\) the option game\(1\)"),
        ({1: [LOSS, 0, DRAW]}, r"game\(1\) has the option DRAW"),
        ({1: [WIN, 0]}, r"game\(1\) has the option WIN"),
        ({0: [LOSS, DRAW]}, r"gives game\(0\) the option WIN"),
    ]:
        with pytest.raises(bouton.Rejected, match=words):
            bouton.check(proof, rules=variant(table | change))


def test_a_result_cannot_go_by_the_name_of_another():
    lost = variant({0: [LOSS]})
    forged = bouton.solve(variant({0: [WIN]})(0), proof="text").proof.text().replace("WIN:win", "LOSS:win")
    assert bouton.check(forged).claims[0] == "left starts, left wins"
    with pytest.raises(bouton.Rejected, match="LOSS:win, which no function gives"):
        bouton.check(forged, rules=lost)


def test_play_by_the_function_and_by_a_proof():
    game = bouton.Play(noughts("xo..x...."), first="right")
    assert (game.winner, len(game.moves)) == ("left", 6)
    stored = bouton.Play.from_proof(bouton.solve(noughts("xo..x...."), first="right").proof)
    for play in (game, stored):
        while play.moves:
            last = play.move()
        assert (last.endswith("->WIN"), play.winner) == (True, "left")
    stored = bouton.Play.from_proof(bouton.solve(noughts("xo......."), first="left").proof)
    stored.move("noughts('xo.......')->others")
    for ask in (lambda: stored.winner, lambda: stored.moves):
        with pytest.raises(bouton.Unknown, match="does not list") as raised:
            ask()
        assert raised.value.limit == "unlisted"


def test_batches_and_checkpoints(tmp_path):
    answers = bouton.solve_many([noughts("xo......."), noughts("x...o....")], first="left")
    assert [answer.winner for answer in answers] == ["left", "draw"]
    race = bouton.impartial(lambda n: [race(n - k) if k < n else LOSS for k in (1, 2)])
    assert bouton.solve(race(7), checkpoint=tmp_path / "race", part_time=0).outcome == "P"
    drawn = {
        "position": noughts("xox.o.ox."),
        "first": "left",
        "checkpoint": tmp_path / "drawn",
        "part_time": 0,
    }
    first, again = bouton.solve(**drawn), bouton.solve(**drawn)
    assert (first.winner, again.winner, again.checkpoint["resumed"] > 0) == ("draw", "draw", True)
    assert bouton.check(again.proof, rules=noughts).rules_confirmed


def test_strategies_and_turns_list_the_whole_game():
    ours, theirs = noughts("xo..x..o."), "tic-tac-toe xo./.x./.o."
    assert bouton.turns(ours).winners == bouton.turns(theirs).winners
    assert bouton.turns(ours).moves == bouton.turns(theirs).moves
    held = bouton.strategy(noughts("x...o...."), smallest=True)
    assert (held.winner, held.tree) == (
        "draw",
        bouton.strategy("tic-tac-toe x../.o./...", smallest=True).tree,
    )


def test_a_conjecture_about_a_game_with_a_goal():
    game = bouton.impartial(lambda n: [game(n - 1) if n > 1 else LOSS if n else 0] if n < 9 else [DRAW])
    found = bouton.conjecture(game, lambda n: "NP"[n % 2], over=range(20))
    assert repr(found).startswith("Fails at 9: the formula says 'P', and the game 'draw'.")
    assert found.proof.report.claims[0] == "left starts, draw"
