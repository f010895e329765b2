"""The names that a proof gives to the positions of games written in Python.

A name is the call, such as `take(9)`, as one word. It is the same in every process if the arguments are built of
numbers, strings, tuples, frozensets, enums and dataclasses.
"""

import ast
import dataclasses
import enum
import re
from collections.abc import Iterable
from numbers import Integral
from typing import Any
from urllib.parse import quote, unquote

_PLAIN = frozenset([int, str, bool, type(None)])


def word(function: str) -> str:
    """The name of a function as it opens the names of its positions."""
    plain = re.sub(r"\W", "_", function, flags=re.ASCII) if not function.isidentifier() else function
    return plain if plain[:1].isalpha() or plain.startswith("_") else f"_{plain}"


def name(function: str, arguments: tuple[Any, ...]) -> str:
    if len(arguments) == 1 and type(arguments[0]) is int:
        return f"{function}({arguments[0]})"
    text = f"{function}({_listed(arguments)})"
    if not text.isprintable() or any(sign in text for sign in " :%+"):
        text = "".join(
            c if c.isprintable() and c not in " :%+" else quote(c, errors="surrogatepass") for c in text
        )
    return text.replace("->", "-%3E")


def _listed(things: Iterable[object]) -> str:
    return ",".join(map(_spelt, things))


def _spelt(thing: object) -> str:
    if type(thing) in _PLAIN:
        return repr(thing)
    if type(thing) is tuple:
        return f"({_listed(thing)}{',' * (len(thing) == 1)})"
    kind = type(thing).__name__
    if isinstance(thing, enum.Enum):
        return f"{kind}.{thing.name}"
    if isinstance(thing, bool | str | bytes):
        return repr(thing)
    if isinstance(thing, Integral):
        return str(int(thing))
    if isinstance(thing, tuple):
        return f"{kind}({_listed(thing)})"
    if isinstance(thing, frozenset):
        return f"{{{','.join(sorted(map(_spelt, thing), key=lambda text: (len(text), text)))}}}"
    if dataclasses.is_dataclass(thing) and not isinstance(thing, type):
        return f"{kind}({_listed(getattr(thing, it.name) for it in dataclasses.fields(thing) if it.compare)})"
    return repr(thing).replace(", ", ",")


def arguments(name: str) -> tuple[Any, ...] | None:
    """The arguments that a name spells, if they are plain literals. Nothing in it is run."""
    try:
        call = ast.parse(unquote(name, errors="surrogatepass"), mode="eval").body
        return tuple(map(_literal, call.args)) if isinstance(call, ast.Call) else None
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None


def _literal(node: ast.expr) -> object:
    if isinstance(node, ast.Tuple):
        return tuple(map(_literal, node.elts))
    if isinstance(node, ast.Set):
        return frozenset(map(_literal, node.elts))
    if isinstance(node, ast.Dict) and not node.keys:
        return frozenset()
    literal = ast.literal_eval(node)
    hash(literal)
    return literal
