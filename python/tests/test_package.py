"""The package as a whole: its examples, its stubs and its command."""

import doctest
import importlib
import inspect
import json
import pathlib
import pkgutil
import re
import signal
import subprocess
import sys
from fractions import Fraction

import pytest

import bouton
from bouton import _native

MODULES = [module.name for module in pkgutil.iter_modules(bouton.__path__, "bouton.")]


@pytest.mark.parametrize("name", ["bouton", *MODULES])
def test_the_examples_in_docstrings(name):
    names = {name: getattr(bouton, name) for name in bouton.__all__} | {"Fraction": Fraction}
    assert doctest.testmod(importlib.import_module(name), globs=names).failed == 0


def test_the_stub_names_what_the_extension_has():
    with open(f"{bouton.__path__[0]}/_native.pyi") as stub:
        words = [line.replace("(", " ").replace(":", " ").split() for line in stub if line[0].isalpha()]
    named = {line[1] for line in words if line[0] in ("def", "class")}
    assert named | {"VERSION"} == set(_native.__all__)


def annotations(thing):
    """Those of a function, or of the fields and the public methods of a class and its bases."""
    if not inspect.isclass(thing):
        thing = (
            getattr(thing, "fget", None) or getattr(thing, "func", None) or getattr(thing, "__func__", thing)
        )
        return list(getattr(thing, "__annotations__", {}).values())
    found = []
    for base in (base for base in thing.__mro__ if base.__module__.startswith("bouton")):
        fields = inspect.get_annotations(base)
        found += [kind for name, kind in fields.items() if not name.startswith("_")]
        for name, member in vars(base).items():
            if not name.startswith("_") or name.endswith("__"):
                found += [] if inspect.isclass(member) else annotations(member)
    return found


def test_every_type_that_a_signature_names_is_exported():
    sources = "".join(path.read_text() for path in pathlib.Path(bouton.__path__[0]).glob("*.py"))
    ours = set(re.findall(r"^(?:class )?([A-Z]\w+)(?:[(:]$|\(|: TypeAlias)", sources, re.MULTILINE))
    written = [kind for name in bouton.__all__ for kind in annotations(getattr(bouton, name))]
    named = set(re.findall(r"(?<!_native\.)\b[A-Z]\w+", " ".join(map(str, written))))
    assert {"GameLike", "Tree", "Outcome"} <= named & ours <= set(bouton.__all__)


def test_it_imports_no_other_package():
    script = "import sys, bouton; print({'numpy', 'networkx', 'IPython'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_command_answers_and_keeps_its_exit_statuses(command, tmp_path):
    solved = command("solve", "domineering", "4x4", "--json", "--proof", "p.txt")
    assert (solved.returncode, json.loads(solved.stdout)["outcome"]) == (0, "N")
    proof = tmp_path / "p.txt"
    proof.write_text(proof.read_text().replace("left starts, left", "left starts, right"))
    assert command("check", proof).returncode == 1
    assert command("solve", "chess").returncode == 2
    assert command("solve", "domineering 10x10", "--timeout", "0").returncode == 3
    assert command("--version").stdout == f"bouton {bouton.__version__}\n"
    assert json.loads(command("value", input="-1/2\n").stdout)["value"] == "-1/2"


def test_ctrl_c_stops_the_command():
    line = [sys.executable, "-m", "bouton", "solve", "clobber 7x7", "--timeout", "60"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as running:
        running.stdout.readline()
        running.send_signal(signal.SIGINT)
        assert "interrupted" in running.stdout.read()
    assert running.returncode == 3
