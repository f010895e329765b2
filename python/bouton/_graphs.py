"""Graphs of networkx in the notation of the manual. It is never imported, so it is not required."""

import re
from collections.abc import Mapping
from typing import Any

from ._errors import BadInput

COLOURED = ("hackenbush", "snort", "col")


def is_graph(thing: object) -> bool:
    return all(hasattr(thing, name) for name in ("nodes", "edges", "is_directed"))


def name(vertex: object) -> str:
    """A vertex as letters, digits and `_`."""
    if isinstance(vertex, tuple):
        return "_".join(map(name, vertex))
    return re.sub(r"\W", "_", str(vertex)) or "_"


def names(graph: Any) -> dict[object, str]:
    """The name of each vertex, none of them shared."""
    owners: dict[str, object] = {}
    for vertex in graph.nodes:
        spelt = name(vertex)
        if spelt in owners:
            raise BadInput(f"the vertices {owners[spelt]!r} and {vertex!r} would both be named {spelt}")
        owners[spelt] = vertex
    return {vertex: spelt for spelt, vertex in owners.items()}


def spell(ruleset: str, graph: Any) -> str:
    """A list such as `a,b:x,a-b`. The vertices come first, so that they keep their order."""
    attributes = ("mark", "color", "colour") if ruleset.strip().lower() in COLOURED else ("mark",)

    def mark(data: Mapping[str, object]) -> str:
        return next((f":{name(data[key])}" for key in attributes if data.get(key) is not None), "")

    named, line = names(graph), "->" if graph.is_directed() else "-"
    if not named:
        raise BadInput("this graph has no vertex")
    vertices = [named[vertex] + mark(data) for vertex, data in graph.nodes(data=True)]
    edges = [named[tail] + line + named[head] + mark(data) for tail, head, data in graph.edges(data=True)]
    items = vertices + edges
    # One word alone could be a named graph or a row of cells.
    return ",".join(items * 2 if len(items) == 1 else items)


def arena(graph: Any) -> str:
    """The text of an arena file, or of a parity game if the vertices have priorities."""
    graph = graph.to_directed(as_view=True)
    if any("priority" in data for _, data in graph.nodes(data=True)):
        lines = [_parity_line(graph, vertex, data) for vertex, data in graph.nodes(data=True)]
        return f"parity {max(map(int, graph.nodes))};\n{''.join(lines)}"
    named = names(graph)
    has_players = any("player" in data for *_, data in graph.edges(data=True))
    if not has_players and all("owner" in data for _, data in graph.nodes(data=True)):
        return "".join(_owned_line(graph, vertex, named) for vertex in graph.nodes)
    lines = [f"position {spelt}" for spelt in named.values()]
    for tail, head, player in graph.edges(data="player", default="both"):
        if player not in ("left", "right", "both"):
            raise BadInput(
                f'the player of the edge {(tail, head)!r} is "left", "right" or "both", not {player!r}'
            )
        lines.append(f"{player} {named[tail]} -> {named[head]}")
    return "\n".join(lines)


def _owned_line(graph: Any, vertex: object, named: Mapping[object, str]) -> str:
    def colours(data: Mapping[str, Any]) -> str:
        given = data.get("colours", data.get("colors", ()))
        listed = given if isinstance(given, list | tuple | set | frozenset) else [given]
        return f" {{{','.join(map(str, listed))}}}"

    data = graph.nodes[vertex]
    owner = {"0": "left", "1": "right"}.get(str(data["owner"]), data["owner"])
    if owner not in ("left", "right"):
        raise BadInput(f'the owner of the vertex {vertex!r} is "left" or 0, or "right" or 1, not {owner!r}')
    edges = [named[head] + colours(edge) for _, head, edge in graph.edges(vertex, data=True)]
    return f"vertex {named[vertex]} {owner}{colours(data)} -> {', '.join(edges)}\n"


def _parity_line(graph: Any, vertex: object, data: Mapping[str, object]) -> str:
    numbers = [str(number) for number in (vertex, data.get("priority"), data.get("owner"))]
    if not all(number.isdecimal() for number in numbers):
        raise BadInput(
            f"the vertex {vertex!r} of a parity game, its priority and its owner must be whole numbers"
        )
    return f"{' '.join(numbers)} {','.join(map(str, graph.successors(vertex)))};\n"
