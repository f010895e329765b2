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
    return ",".join(vertices + edges)
