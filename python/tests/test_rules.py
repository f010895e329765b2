"""Rules that are given as strings, and the built-in games that can be drawn."""

import pickle

import pytest

import bouton

DOMINEERING = bouton.Rules("left ./. -> #/#\nright .. -> ##")
NOUGHTS = bouton.Rules("""
    name noughts
    left  . -> x
    right . -> o
    left  wins xxx eight-directions
    right wins ooo eight-directions
    stuck draws
""")


def test_rules_give_positions_that_go_wherever_others_do(tmp_path, monkeypatch):
    board = DOMINEERING("2x3")
    assert bouton.value(board) == bouton.value("domineering 2x3")
    assert DOMINEERING(["...", "..#"]) == DOMINEERING("\n  ...\n  ..#\n") == DOMINEERING(".../..#")
    assert bouton.compare(board, "domineering 2x3").relation == "="
    assert bouton.strategy(DOMINEERING("3x3")).positions == 98
    assert bouton.turns(DOMINEERING("3x4")).deciding == 136
    assert bouton.Play(board).moves == bouton.Play("domineering 2x3").moves
    assert board._repr_svg_().startswith("<svg")
    assert pickle.loads(pickle.dumps(board)) == board
    cram = bouton.Rules("both .. -> ## any-direction")
    assert cram("2x3").grundy == 1
    assert [answer.outcome for answer in bouton.solve_many([board, cram("2x2")])] == ["N", "P"]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.rules").write_text("left . -> #")
    total = board - cram("2x3") + "@rules.rules 1x2" + board
    assert bouton.value(total) == bouton.value("7/2*")
    assert bouton.check(bouton.solve(total).proof).claims[0] == "left starts, left wins"


def test_rules_with_a_goal():
    answer = bouton.solve(NOUGHTS("3x3"))
    assert (answer.position, answer.winner) == ("@noughts 3x3", "draw")
    with pytest.raises(bouton.BadInput, match="not by the last move"):
        bouton.value(NOUGHTS("3x3"))


def test_mistakes_are_pointed_at():
    with pytest.raises(bouton.BadInput, match=r"<rules>:2:3: a line cannot start with `rihgt`\n.*\n +\^{5}"):
        bouton.Rules("left . -> x\n  rihgt . -> o")
    with pytest.raises(bouton.BadInput, match="holds no rule"):
        bouton.Rules("")
    with pytest.raises(TypeError, match="one string"):
        bouton.Rules(["left . -> x"])
    for board in ("../.", "..q", "2x2 + nim 1", ""):
        with pytest.raises(bouton.BadInput):
            DOMINEERING(board)
    game = bouton.partizan(lambda n, player: [DOMINEERING("2x2")])
    with pytest.raises(bouton.RulesError, match="not written in Python"):
        bouton.solve(game(1))


def test_a_draw_in_an_answer():
    answer = bouton.solve("tic-tac-toe x../.../...", first="right", all_moves=True)
    assert (answer.winner, answer.outcome) == ("draw", None)
    assert answer.right_first == bouton.Verdict("draw", None, [], "b2", drawing_moves=["b2"])
    assert "If Right starts, it is a draw by b2." in repr(answer)
    assert "draw" in answer._repr_svg_()
    assert pickle.loads(pickle.dumps(answer)).right_first == answer.right_first
    won = bouton.solve("tic-tac-toe xx./oo./...", first="left", all_moves=True)
    assert (won.left_first.drawing_move, len(won.left_first.drawing_moves)) == (None, 1)
    assert f"wins by {won.left_first.move}, and draws by {won.left_first.drawing_moves[0]}." in repr(won)


@pytest.mark.parametrize(
    ("position", "winner"),
    [("tic-tac-toe", "draw"), ("connect 4 4x5", "draw"), ("dodgem 3x3", "left"), ("notakto 3x3", "left")],
)
def test_the_built_in_games(position, winner):
    answer = bouton.solve(position, first="left")
    assert answer.winner == answer.to_dict()["left_first"]["winner"] == winner
    assert (answer.left_first.drawing_move is not None) == (winner == "draw")
    assert (answer.left_first.move or answer.left_first.drawing_move) in repr(answer)
    assert answer._repr_svg_().startswith("<svg")


def test_a_drawn_game_is_played_out():
    game = bouton.Play("tic-tac-toe")
    while game.moves:
        assert (game.winner, game.winning_move) == ("draw", None)
        assert game.drawing_move == game.move()
    assert (game.winner, game.drawing_move) == ("draw", None)
    assert repr(game).endswith("so it is a draw.")


def test_a_draw_in_a_strategy_and_in_a_census():
    held = bouton.strategy("tic-tac-toe", first="right")
    assert (held.winner, held.holder, held.positions is None) == ("draw", "right", False)
    assert "If Right starts, it is a draw.\nThis is how Right holds it." in repr(held)
    assert held.draw(depth=2)._repr_svg_().startswith("<svg")
    assert bouton.strategy("nim 1").holder is None
    census = bouton.turns("tic-tac-toe")
    assert (census.outcome, census.turns) == (None, 2 * 5478)
    assert census.winners == {"left_first": "draw", "right_first": "draw"}
    assert census.win_at_stake + census.draw_at_stake == census.deciding
    assert "If Left starts, it is a draw." in repr(census)
    assert "draw at stake" in repr(census)
    assert census._repr_svg_().startswith("<svg")
    assert bouton.turns("nim 1").winners is None
