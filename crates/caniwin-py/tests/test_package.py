"""The package's top-level functions, its errors and its value types.

The working directory must hold cases.txt, whose lines are `m total expected`.
"""

import copy
import doctest
import pickle
from itertools import repeat
from pathlib import Path

import caniwin
import pytest
from caniwin import POSITIONS, Game, IllegalPickError, Position, Table


def test_openings_match_expected_answers():
    rows = [tuple(map(int, line.split())) for line in Path("cases.txt").read_text().splitlines()]
    assert len(rows) == 6020
    assert [(m, total, caniwin.can_i_win(m, total)) for m, total in caniwin.cases()] == rows
    assert all((caniwin.probe_opening(m, total) == "win") == won for m, total, won in rows)


def test_unreachable_total_is_draw():
    assert [caniwin.probe_opening(2, total) for total in (2, 3, 4)] == ["win", "loss", "draw"]
    assert caniwin.analyze(2, 9).distance is None


def test_zero_total_is_win():
    assert caniwin.analyze(2, 0).outcome == "win"


def test_position_constructors_agree():
    position = Position.after(4, 8, [1, 3])
    assert (position.pool, position.mask, position.remaining) == ([2, 4], 0b1010, 4)
    assert position == Position(4, 8, [1, 3])
    assert position == Position.from_pool({4, 2}, 4)
    assert position == Position.from_mask(0b1010, 4)


@pytest.mark.parametrize(
    ("call", "expected_error"),
    [
        (lambda: caniwin.can_i_win(0, 1), ValueError),
        (lambda: caniwin.can_i_win(33, 100), caniwin.NotCoveredError),
        (lambda: caniwin.can_i_win(5, 2**32 + 1), OverflowError),
        (lambda: caniwin.can_i_win(-(10**100), 1), OverflowError),
        (lambda: caniwin.can_i_win(5, 6.0), TypeError),
        (lambda: caniwin.analyze(5, 9, [2, 2]), IllegalPickError),
        (lambda: caniwin.analyze(10, 40, range(10**18)), IllegalPickError),
        (lambda: POSITIONS.analyze_game(10, 40, range(10**18)), IllegalPickError),
        (lambda: Position(10, 40, repeat(1)), IllegalPickError),
        (lambda: Position.from_pool(repeat(1), 3), ValueError),
        (lambda: Position.from_pool([1, 1, 1], 3), ValueError),
        (lambda: Game(range(1, 10**18), 5), ValueError),
        (lambda: Game(repeat(1), 5), ValueError),
        (lambda: Game([], 5), ValueError),
        (lambda: Game(2.0, 5), TypeError),
        (lambda: Game("123", 5), TypeError),
        (lambda: Game(3, 5, copies=0), ValueError),
        (lambda: Game(3, 5, ending="last"), ValueError),
        (lambda: Game(3, 5).reply(level="best"), ValueError),
        (lambda: Game(3, 5).outcome(tabel=POSITIONS), TypeError),
        (lambda: Game(3, 5).outcome(on_progress=1), TypeError),
        (lambda: Game(3, 4, ending="exact").state([2, 3]), IllegalPickError),
        (lambda: Game([1, 3], 500, reuse=True).mistakes(repeat(1)), IllegalPickError),
        (lambda: caniwin.analyze(64, 1000), caniwin.TooLargeError),
        (lambda: caniwin.analyze(5, 9, [2**40]), OverflowError),
        (lambda: POSITIONS.analyze_game(21, 99), caniwin.NotCoveredError),
        (lambda: caniwin.cases(2**31 - 1), ValueError),
        (lambda: Position.from_pool([65], 1), IllegalPickError),
        (lambda: Position.from_mask(-1, 1), OverflowError),
        (lambda: Position.from_mask(2**64, 1), OverflowError),
        (lambda: POSITIONS.probe_distance(Position(10, 40)), caniwin.NotCoveredError),
        (lambda: Table(b""), caniwin.TableError),
    ],
)
def test_invalid_input_raises_exact_exception_type(call, expected_error):
    with pytest.raises(expected_error) as raised:
        call()
    assert raised.type is expected_error


@pytest.mark.parametrize(
    "create_value",
    [
        lambda: Position(10, 40, [3]),
        lambda: Game(10**9, 5),
        lambda: Game([8, 3, 3], 22, copies=2, ending="exact"),
        lambda: Game(3, 21, reuse=True, ending="avoid"),
        lambda: Game(6, 31, copies=4).state([6]),
        lambda: caniwin.analyze(4, 6),
        lambda: caniwin.check(lambda m, total: []),
    ],
)
def test_value_equals_its_copies(create_value):
    value = create_value()
    copies = [
        create_value(),
        copy.copy(value),
        copy.deepcopy(value),
        eval(repr(value), vars(caniwin)),
        pickle.loads(pickle.dumps(value, protocol=2)),
        pickle.loads(pickle.dumps(value, protocol=5)),
    ]
    # A set compares both the hashes and the values.
    assert {value, *copies} == {value}
    assert value not in (Position(1, 1), Game(1, 1))


@pytest.mark.parametrize("module", [caniwin, caniwin._judge])
def test_docstring_examples_pass(module):
    results = doctest.testmod(module)
    assert results.attempted > 0
    assert results.failed == 0
