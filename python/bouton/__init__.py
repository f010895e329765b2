"""Solves two-player games of perfect information, and proves its answers.

>>> import bouton
>>> answer = bouton.solve("domineering 4x4")
>>> answer.outcome
'N'
>>> bouton.check(answer.proof).claims
['left starts, left wins', 'right starts, right wins']
>>> bouton.value("{1|-1}") + bouton.value("*")
+-(1*)

Every question takes the keywords of `Settings`, releases the GIL, and stops on Ctrl-C.
"""

from ._batch import Case, run_test_file, solve_many, value_many
from ._check import check
from ._errors import BadInput, Error, Rejected, RulesError, Unknown
from ._native import VERSION as __version__
from ._play import Play
from ._position import Position, position, subdivide
from ._proof import Proof, Report, show
from ._result import Drawing
from ._solve import Answer, Verdict, solve
from ._strategy import Strategy, Turns, compare_turns, strategy, turns
from ._value import Comparison, Value, compare, value
from ._work import Progress, Settings

__all__ = [
    "Answer",
    "BadInput",
    "Case",
    "Comparison",
    "Drawing",
    "Error",
    "Play",
    "Position",
    "Progress",
    "Proof",
    "Rejected",
    "Report",
    "RulesError",
    "Settings",
    "Strategy",
    "Turns",
    "Unknown",
    "Value",
    "Verdict",
    "__version__",
    "check",
    "compare",
    "compare_turns",
    "position",
    "run_test_file",
    "show",
    "solve",
    "solve_many",
    "strategy",
    "subdivide",
    "turns",
    "value",
    "value_many",
]
