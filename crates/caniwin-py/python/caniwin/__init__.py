"""A tablebase for the game "Can I Win" (LeetCode 464), and a solver for its variants.

Two players take turns to pick an unused number from 1 to m. The pick that brings the running
total to `total` or past it wins.

>>> can_i_win(10, 11)
False
>>> analyze(4, 6).line
[1, 2, 3]
>>> Game(6, 31, copies=4, ending="exact").winning_picks()
[1, 2, 5]

An argument that does not fit in a 32-bit integer raises OverflowError, and invalid rules raise
ValueError. The package's own exceptions are subclasses of ValueError: IllegalPickError, TableError
for an invalid table, NotCoveredError for a query that a table does not cover, and TooLargeError, a
subclass of NotCoveredError, for a game that exceeds the solver's limits.
"""

from collections.abc import Iterable

from ._judge import Mismatch, Solution, check
from ._native import (
    DISTANCES,
    ENDINGS,
    LEVELS,
    OPENINGS,
    POSITIONS,
    Game,
    IllegalPickError,
    NotCoveredError,
    Position,
    Table,
    TableError,
    TooLargeError,
    can_i_win,
    cases,
    forget,
    probe_opening,
)
from ._values import (
    Analysis,
    Card,
    Ending,
    Labels,
    Level,
    Outcome,
    Period,
    RankedPick,
    State,
    Total,
    Totals,
)

__all__ = [
    "DISTANCES",
    "ENDINGS",
    "LEVELS",
    "OPENINGS",
    "POSITIONS",
    "Analysis",
    "Card",
    "Ending",
    "Game",
    "IllegalPickError",
    "Labels",
    "Level",
    "Mismatch",
    "NotCoveredError",
    "Outcome",
    "Period",
    "Position",
    "RankedPick",
    "Solution",
    "State",
    "Table",
    "TableError",
    "TooLargeError",
    "Total",
    "Totals",
    "analyze",
    "can_i_win",
    "cases",
    "check",
    "forget",
    "probe_opening",
]


def analyze(m: int, total: int, picks: Iterable[int] = ()) -> Analysis:
    """Analyses LeetCode's game. Equivalent to `Game(m, total).analyze(picks)`."""
    return Game(m, total).analyze(picks)
