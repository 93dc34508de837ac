"""`Game`, compared with the minimax results in cases.tsv, which all four languages share."""

import csv
import pickle
from pathlib import Path

import pytest
from caniwin import (
    ENDINGS,
    LEVELS,
    Analysis,
    Card,
    Game,
    Period,
    RankedPick,
    State,
    TooLargeError,
    Total,
)


def read_cases():
    lines = Path("cases.tsv").read_text().splitlines()
    return list(
        csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    )


def parse_list(text, parse_item=int):
    return [] if text == "-" else [parse_item(item) for item in text.split(",")]


def parse_distance(text):
    return None if text == "-1" else int(text)


def parse_ranked_pick(text):
    pick, outcome, distance = text.split(":")
    return RankedPick(int(pick), outcome, parse_distance(distance))


def parse_case(case):
    """Returns the game, the picks so far and the expected analysis. 0 copies means reuse."""
    copies = int(case["copies"])
    game = Game(
        parse_list(case["numbers"]),
        int(case["total"]),
        copies=copies or 1,
        reuse=copies == 0,
        ending=case["ending"],
    )
    expected = Analysis(
        outcome=case["outcome"],
        distance=parse_distance(case["distance"]),
        picks=parse_list(case["ranked"], parse_ranked_pick),
        line=parse_list(case["line"]),
    )
    return game, parse_list(case["picks"]), expected


CASES = read_cases()


@pytest.mark.parametrize("case", CASES)
def test_queries_match_shared_case(case):
    game, picks, expected = parse_case(case)
    assert game.analyze(picks) == expected
    assert game.outcome(picks) == expected.outcome
    assert game.winning_picks(picks) == parse_list(case["winning"])
    assert game.best_pick(picks) == (expected.picks[0].pick if expected.picks else None)

    state = game.state(picks)
    assert state.picks == sorted(ranked.pick for ranked in expected.picks)
    assert state.is_over == (not expected.picks)
    assert state.result == (expected.outcome if state.is_over else None)

    for level in LEVELS:
        assert game.reply(picks, level=level) in (state.picks or [None])
    if expected.picks and expected.outcome == "win":
        assert RankedPick(game.reply(picks), "win", expected.distance) in expected.picks

    for ranked in expected.picks:
        is_mistake = expected.outcome == "win" and ranked.outcome != "win"
        assert (len(picks) in game.mistakes([*picks, ranked.pick])) == is_mistake


def test_shared_cases_cover_every_ending():
    assert {case["ending"] for case in CASES} == ENDINGS.keys()


def test_levels_are_in_order_of_strength():
    assert LEVELS == ("easy", "medium", "hard", "perfect")


def test_closed_form_outcome_has_no_size_limit():
    assert Game(5000, 5001).outcome() == "loss"


def test_short_game_with_many_numbers_is_solved():
    # After a first pick of 499, the reply cannot reach 1500, and some third pick can.
    analysis = Game(1000, 1500).analyze()
    assert (analysis.outcome, analysis.distance) == ("win", 3)


def test_state_counts_unused_copies():
    assert Game([3, 1, 3], 9, copies=2).state([3, 1, 1]) == State(
        [Card(1, 0), Card(3, 3)], [3], remaining=4, is_over=False, result=None
    )
    assert Game([2], 9, reuse=True).state().cards == [Card(2, None)]


def test_games_compare_by_rules():
    assert Game(range(3, 0, -1), 5) == Game(3, 5)
    assert Game(3, 5, reuse=True) != Game(3, 5)


def test_copies_with_reuse_are_rejected():
    with pytest.raises(ValueError, match="reuse"):
        Game(4, 23, reuse=True, copies=2)


def test_totals_list_outcomes_and_period():
    # With the reusable numbers 1 to 4, the winner always leaves a multiple of 5.
    totals = Game(4, 23, reuse=True, ending="exact").totals()
    assert totals.totals == [
        Total(total, "win", [total % 5]) if total % 5 else Total(total, "loss", [])
        for total in range(1, 24)
    ]
    assert totals.period == Period(start=1, length=5)
    assert totals.summary == "The first player loses at every multiple of 5."
    assert {totals} == {pickle.loads(pickle.dumps(totals))}


def test_totals_without_reuse_have_draws_and_no_period():
    totals = Game(2, 4).totals()
    assert totals.totals == [
        Total(1, "win", [1, 2]),
        Total(2, "win", [2]),
        Total(3, "loss", []),
        Total(4, "draw", []),
    ]
    assert totals.period is None
    assert Game(2, 0).totals().totals == []


def test_totals_are_limited_to_one_million():
    with pytest.raises(TooLargeError, match="1000000") as raised:
        Game(4, 2**31 - 1, reuse=True).totals()
    assert raised.value.needed is None


def test_seed_determines_reply():
    game = Game(10, 40)
    replies = [game.reply(level="easy", seed=seed) for seed in range(50)]
    assert replies == [game.reply(level="easy", seed=seed) for seed in range(50)]
    assert len(set(replies)) > 1


def test_default_seed_varies():
    assert len({Game(10, 40).reply(level="easy") for _ in range(50)}) > 1
