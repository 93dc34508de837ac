"""The result types. They compare by value and are picklable, and all but `Labels` are hashable."""

from array import array
from dataclasses import dataclass
from typing import Literal, NamedTuple

Outcome = Literal["win", "loss", "draw"]
Ending = Literal["reach", "exact", "avoid"]
Level = Literal["easy", "medium", "hard", "perfect"]


@dataclass(frozen=True, slots=True)
class RankedPick:
    """A legal pick and its result under perfect play."""

    pick: int
    outcome: Outcome
    """The outcome for the player who makes the pick."""
    distance: int | None
    """The number of picks until the game ends, including this pick; None in a draw."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """The outcome, distance, ranked picks and best line of a position."""

    outcome: Outcome
    """The outcome for the player to move."""
    distance: int | None
    """The number of picks until the game ends, which the winner minimises and the loser
    maximises; None in a draw."""
    picks: list[RankedPick]
    """Each distinct legal pick, best first: shortest win, longest loss, then smallest number."""
    line: list[int]
    """Both players' best picks, in order of play, until the game ends."""

    def __hash__(self) -> int:
        return hash((self.outcome, self.distance, *self.picks, *self.line))


class Labels(NamedTuple):
    """The result of `Table.label_positions`: four arrays, with one element for each position."""

    # `array` is subscriptable at run time only from Python 3.12.
    outcome: "array[int]"
    """int8: 1 for a win, -1 for a loss and 0 for a draw, for the player to move."""
    distance: "array[int]"
    """int32: the number of picks until the game ends; -1 in a draw."""
    best_pick: "array[int]"
    """int32: the result of `Table.best_pick`; 0 if the game is over."""
    winning_picks: "array[int]"
    """uint64: the picks that win, as a mask in which bit n - 1 represents the number n."""


@dataclass(frozen=True, slots=True)
class Card:
    """One of a game's numbers, and its unused copies."""

    number: int
    copies: int | None
    """The number of unused copies; None with reuse."""


@dataclass(frozen=True, slots=True)
class State:
    """The state of any game after a sequence of picks."""

    cards: list[Card]
    """Each distinct number of the game in ascending order, including those with no unused copy."""
    picks: list[int]
    """The legal picks, in ascending order."""
    remaining: int
    """The total minus the sum of the picks; 0 once the total is reached."""
    is_over: bool
    result: Outcome | None
    """The outcome for the player who would move next; None until the game is over."""

    def __hash__(self) -> int:
        return hash((self.remaining, self.result, *self.cards, *self.picks))


@dataclass(frozen=True, slots=True)
class Total:
    """The result of the opening for one total."""

    total: int
    outcome: Outcome
    """The outcome for the first player."""
    winning_picks: list[int]

    def __hash__(self) -> int:
        return hash((self.total, self.outcome, *self.winning_picks))


@dataclass(frozen=True, slots=True)
class Period:
    """From the total `start` on, outcomes repeat every `length` totals."""

    start: int
    length: int


@dataclass(frozen=True, slots=True)
class Totals:
    """The results of the openings for every total from 1 to the game's total."""

    totals: list[Total]
    period: Period | None
    """None without reuse, or if no period was found."""
    summary: str
    """An English description of the losing totals."""

    def __hash__(self) -> int:
        return hash((self.period, *self.totals))


def build_totals(
    outcome_codes: "array[int]",
    pick_counts: "array[int]",
    winning_picks: "array[int]",
    period: tuple[int, int] | None,
    summary: str,
) -> Totals:
    """Builds the result of `Game.totals` from the arrays of the extension module.

    Row i has the total i + 1, and the next `pick_counts[i]` elements of `winning_picks`.
    """
    outcomes: dict[int, Outcome] = {1: "win", -1: "loss", 0: "draw"}
    rows = []
    start = 0
    for index, pick_count in enumerate(pick_counts):
        picks = winning_picks[start : start + pick_count].tolist()
        rows.append(Total(index + 1, outcomes[outcome_codes[index]], picks))
        start += pick_count
    return Totals(rows, Period(*period) if period else None, summary)
