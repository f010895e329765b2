"""The tutorial runs in a real kernel, and the examples of the manual page print what it says."""

import doctest
from pathlib import Path

import nbclient
import nbformat

DOCS = Path(__file__).parents[2] / "docs" / "guides"


def test_the_tutorial(tmp_path):
    notebook = nbformat.read(DOCS / "tutorial.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=300)
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in data for data in shown) == 7
    assert sum("text/latex" in data for data in shown) == 1


def test_the_manual_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A blank line ends an example's output, as the fence does for a reader.
    text = (DOCS / "python.md").read_text().replace("\n```\n", "\n\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (result.failed, result.attempted > 10) == (0, True)
