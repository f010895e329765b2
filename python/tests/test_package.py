"""The package as a whole: its examples, its stubs and its command."""

import doctest
import importlib
import json
import pkgutil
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
