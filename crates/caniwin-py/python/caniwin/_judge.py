"""LeetCode's interface, and a judge of solutions that implement it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from ._native import Game, TooLargeError, can_i_win, cases


class _SolutionProtocol(Protocol):
    def canIWin(self, m: int, total: int, /) -> object: ...


class Solution:
    """A correct implementation of LeetCode's `Solution` class."""

    def canIWin(self, maxChoosableInteger: int, desiredTotal: int) -> bool:
        """Returns whether the first player can force a win."""
        return can_i_win(maxChoosableInteger, desiredTotal)


@dataclass(frozen=True, slots=True)
class Mismatch:
    """A test case for which a solution returned a wrong answer."""

    m: int
    total: int
    expected: bool
    got: object = field(hash=False)
    """The returned value. None usually indicates a missing return statement."""
    line: list[int] | None = field(hash=False)
    """The best line of the game; empty in a draw, and None if it needs too much memory."""


def check(
    fn: Callable[[int, int], object] | _SolutionProtocol | type[_SolutionProtocol], max_m: int = 20
) -> Mismatch | None:
    """Runs `fn` on `cases(max_m)`, and returns the first mismatch, or None if there is none.

    `fn` is a function of m and total, a LeetCode `Solution` instance, or a `Solution` class, which
    is instantiated for each case. An exception from `fn` propagates, with a note that names the
    case. An answer must compare equal to True or False, as 1 and 0 do; any other is a mismatch.

    >>> check(lambda m, total: total <= m or total % (m + 1) != 0)
    Mismatch(m=1, total=3, expected=False, got=True, line=[])
    """
    for m, total in cases(max_m):
        try:
            solution = fn() if isinstance(fn, type) else fn
            answer = _call_solution(solution, m, total)
        except Exception as error:
            error.add_note(f"raised by the solution for m = {m}, total = {total}")
            raise
        expected = can_i_win(m, total)
        if answer != expected:
            return Mismatch(m, total, expected, answer, _find_best_line(m, total))
    return None


def _call_solution(
    solution: Callable[[int, int], object] | _SolutionProtocol, m: int, total: int
) -> object:
    return solution.canIWin(m, total) if hasattr(solution, "canIWin") else solution(m, total)


def _find_best_line(m: int, total: int) -> list[int] | None:
    try:
        return Game(m, total).analyze().line
    except TooLargeError:
        return None
