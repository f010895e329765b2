"""Solves two-player games of perfect information, and proves its answers.

>>> import bouton
>>> answer = bouton.solve("domineering 4x4")
>>> answer.outcome
'N'
>>> bouton.check(answer.proof).claims
['left starts, left wins', 'right starts, right wins']
>>> bouton.value("{1|-1}") + bouton.value("*")
+-(1*)

Questions release the GIL, and stop on Ctrl-C. They take the keywords of `Settings`, except that `check` and
`verify` take fewer, and `show` and `subdivide` none.
"""

from ._arena import ArenaAnswer, ArenaPlay, arena, check_solution
from ._batch import Case, run_test_file, solve_many, value_many
from ._census import MemoryCensus, PointCensus, census_memory, census_point
from ._check import Verified, check, verify
from ._conjecture import Conjecture, conjecture
from ._errors import BadInput, Error, Rejected, RulesError, Unknown
from ._games import DRAW, LOSS, WIN, End, Game, Option, Options, impartial, partizan
from ._htp import Htp, HtpReply
from ._inspect import Inspection, inspect
from ._loopy import LoopyValue
from ._misere import Generator, MisereValue, Quotient, quotient
from ._native import VERSION as __version__
from ._play import Play
from ._position import GameLike, Position, draw, position, subdivide
from ._proof import Path, Proof, ProofLike, Report, show
from ._result import Drawing, Outcome, Picture, Player, Winner
from ._rules import Rules
from ._sequence import Family, Period, Sequence, family, sequence, sequence_many
from ._solve import Answer, Verdict, solve
from ._strategy import Strategy, Table, Tree, Turns, compare_turns, strategy, turns
from ._synth import Synthesis, synth
from ._table import Row, ValueTable, list_boards, value_table
from ._value import Comparison, Operand, Relation, Value, compare, value
from ._work import Progress, Settings

__all__ = [
    "DRAW",
    "LOSS",
    "WIN",
    "Answer",
    "ArenaAnswer",
    "ArenaPlay",
    "BadInput",
    "Case",
    "Comparison",
    "Conjecture",
    "Drawing",
    "End",
    "Error",
    "Family",
    "Game",
    "GameLike",
    "Generator",
    "Htp",
    "HtpReply",
    "Inspection",
    "LoopyValue",
    "MemoryCensus",
    "MisereValue",
    "Operand",
    "Option",
    "Options",
    "Outcome",
    "Path",
    "Period",
    "Picture",
    "Play",
    "Player",
    "PointCensus",
    "Position",
    "Progress",
    "Proof",
    "ProofLike",
    "Quotient",
    "Rejected",
    "Relation",
    "Report",
    "Row",
    "Rules",
    "RulesError",
    "Sequence",
    "Settings",
    "Strategy",
    "Synthesis",
    "Table",
    "Tree",
    "Turns",
    "Unknown",
    "Value",
    "ValueTable",
    "Verdict",
    "Verified",
    "Winner",
    "__version__",
    "arena",
    "census_memory",
    "census_point",
    "check",
    "check_solution",
    "compare",
    "compare_turns",
    "conjecture",
    "draw",
    "family",
    "impartial",
    "inspect",
    "list_boards",
    "partizan",
    "position",
    "quotient",
    "run_test_file",
    "sequence",
    "sequence_many",
    "show",
    "solve",
    "solve_many",
    "strategy",
    "subdivide",
    "synth",
    "turns",
    "value",
    "value_many",
    "value_table",
    "verify",
]
