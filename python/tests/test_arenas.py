"""Arenas and parity games."""

import pickle

import networkx as nx
import pytest

import bouton

HUB = "left hub -> a, b\nright a -> hub\nright b -> hub\n"
PARITY = "parity 2;\n0 2 0 1,2;\n1 1 1 0;\n2 3 1 2;\n"


def test_an_arena_as_text_as_a_file_and_as_a_graph(tmp_path):
    (tmp_path / "hub.arena").write_text(HUB)
    graph = nx.DiGraph()
    graph.add_edges_from([("hub", "a"), ("hub", "b")], player="left")
    graph.add_edges_from([("a", "hub"), ("b", "hub")], player="right")
    for source in (HUB, HUB.encode(), tmp_path / "hub.arena", f"{tmp_path}/hub.arena", graph):
        answer = bouton.arena(source, win="inf(a) & inf(b)", memoryless=True)
        assert sum(won == "left" for both in answer.winners.values() for won in both.values()) == 4
        assert (answer.memory["left"], answer.memoryless["left_wins"]) == (2, 1)
    assert len(bouton.check(answer.memoryless_proof).claims) < len(bouton.check(answer.proof).claims)
    assert "<svg" in answer._repr_svg_() != answer.product()._repr_svg_()
    assert pickle.loads(pickle.dumps(answer)).winners == answer.winners
    assert bouton.arena(HUB).winner("hub") == "draw"
    with pytest.raises(bouton.BadInput, match=r"cannot read .*missing"):
        bouton.arena(tmp_path / "missing")


def test_the_strategy_with_memory_takes_turns_at_the_spokes():
    game = bouton.arena(HUB, win="inf(a) & inf(b)").play("hub")
    line = [game.move() for _ in range(8)]
    assert (line.count("a"), line.count("b"), game.winner) == (2, 2, "left")


def test_a_parity_game_and_its_solution():
    graph = nx.DiGraph([(0, 1), (0, 2), (1, 0), (2, 2)])
    for vertex, (priority, owner) in enumerate([(2, 0), (1, 1), (3, 1)]):
        graph.nodes[vertex].update(priority=priority, owner=owner)
    for source in (PARITY, graph):
        answer = bouton.arena(source)
        assert (answer.won_by_left, [answer.winner(vertex) for vertex in graph]) == (
            2,
            ["left", "left", "right"],
        )
    assert bouton.check_solution(PARITY, answer.solution()).accepted
    with pytest.raises(bouton.Rejected):
        bouton.check_solution(PARITY, answer.solution().replace("0 0 1;", "0 0 2;"))


def test_an_arena_with_owners_and_colours():
    graph = nx.MultiDiGraph([("b", "a")])
    graph.add_edges_from([("a", "b", {"colours": "red"}), ("a", "b", {"colours": ["blue"]})])
    nx.set_node_attributes(graph, {"a": "left", "b": 1}, "owner")
    for source in ("vertex a left -> b {red}, b {blue}\nvertex b right -> a", graph):
        answer = bouton.arena(source, win="inf(red) & inf(blue)")
        assert (answer.winners["b"], answer.memory["left"]) == ({"owner": "right", "winner": "left"}, 2)
    assert "owner" in repr(answer)
    game = bouton.arena(graph, win="reach(blue)").play("a")
    assert game.move() == "b {blue}"
    with pytest.raises(bouton.BadInput, match="met a goal"):
        game.move()
