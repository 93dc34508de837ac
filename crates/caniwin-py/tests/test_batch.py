"""`probe_many`, `label_positions` and `probe_distance`, compared with a minimax."""

import ctypes
import random
from array import array
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest
from caniwin import DISTANCES, POSITIONS, NotCoveredError, Position

WIN, DRAW, LOSS = 1, 0, -1


class Label(NamedTuple):
    outcome: int
    distance: int
    best_pick: int
    winning_picks: int


@cache
def run_minimax(mask, remaining):
    if remaining <= 0:
        return Label(LOSS, distance=0, best_pick=0, winning_picks=0)
    children = {
        number: run_minimax(mask ^ get_bit(number), remaining - number)
        for number in range(1, 21)
        if mask & get_bit(number)
    }
    if not children:
        return Label(DRAW, distance=-1, best_pick=0, winning_picks=0)

    def get_rank(number):
        """Sorts the shortest win first, then the longest loss, then the smallest number."""
        child = children[number]
        return child.outcome, -child.outcome * child.distance, number

    best_pick = min(children, key=get_rank)
    outcome = -children[best_pick].outcome
    distance = -1 if outcome == DRAW else children[best_pick].distance + 1
    winning_picks = sum(get_bit(number) for number in children if children[number].outcome == LOSS)
    return Label(outcome, distance, best_pick, winning_picks)


def get_bit(number):
    return 1 << (number - 1)


def sample_positions(count):
    """Returns seeded positions with up to 10 of the numbers from 1 to 20."""
    generator = random.Random(464)
    positions = []
    for _ in range(count):
        pool = generator.sample(range(1, 21), generator.randint(1, 10))
        positions.append((sum(map(get_bit, pool)), generator.randint(0, sum(pool) + 1)))
    return positions


def create_unaligned_column(values):
    records = np.zeros(len(values), dtype="u1,i8")
    records["f1"] = values
    return records["f1"]


# More rows than one chunk, with values that fit in every integer type.
SMALL_POSITIONS = [(mask, remaining) for remaining in range(40) for mask in range(128)]
MASKS, AMOUNTS = zip(*SMALL_POSITIONS, strict=True)
EXPECTED_OUTCOMES = array("b", [run_minimax(*position).outcome for position in SMALL_POSITIONS])

ALL_POSITIONS = SMALL_POSITIONS + sample_positions(500)

each_batch_method = pytest.mark.parametrize(
    "batch_method", [POSITIONS.probe_many, DISTANCES.label_positions]
)


def test_labels_match_minimax():
    labels = DISTANCES.label_positions(*zip(*ALL_POSITIONS, strict=True))
    assert labels._fields == Label._fields
    assert [np.asarray(column).dtype for column in labels] == ["int8", "int32", "int32", "uint64"]
    assert list(zip(*labels, strict=True)) == [run_minimax(*row) for row in ALL_POSITIONS]


def test_distance_and_best_pick_match_minimax():
    for mask, remaining in ALL_POSITIONS:
        expected = run_minimax(mask, remaining)
        position = Position.from_mask(mask, remaining)
        expected_distance = None if expected.outcome == DRAW else expected.distance
        assert DISTANCES.probe_distance(position) == expected_distance
        assert DISTANCES.best_pick(position) == (expected.best_pick or None)


def test_labels_require_table_of_distances():
    with pytest.raises(NotCoveredError, match="distances"):
        POSITIONS.label_positions([0b11_1111_1111], [40])


def test_empty_columns_give_empty_arrays():
    assert POSITIONS.probe_many(array("q"), []) == array("b")
    assert [len(column) for column in DISTANCES.label_positions([], [])] == [0, 0, 0, 0]


@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("integer_type", ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"])
def test_every_integer_type_is_read(byte_order, integer_type):
    dtype = byte_order + integer_type
    outcomes = POSITIONS.probe_many(np.array(MASKS, dtype), np.array(AMOUNTS, dtype))
    assert outcomes == EXPECTED_OUTCOMES


@pytest.mark.parametrize(
    "create_column",
    [
        list,
        bytes,
        create_unaligned_column,
        lambda values: array("l", values),
        lambda values: (ctypes.c_int64 * len(values))(*values),
        lambda values: np.array(values[::-1])[::-1],
        lambda values: np.column_stack([values, values])[:, 1],
    ],
)
def test_every_memory_layout_is_read(create_column):
    masks = create_column(MASKS)
    amounts = create_column(AMOUNTS)
    assert POSITIONS.probe_many(masks, amounts) == EXPECTED_OUTCOMES
    assert DISTANCES.probe_many(masks, amounts) == EXPECTED_OUTCOMES
    assert DISTANCES.label_positions(masks, amounts).outcome == EXPECTED_OUTCOMES


@each_batch_method
@pytest.mark.parametrize("create_column", [list, np.array])
@pytest.mark.parametrize(
    ("mask", "remaining", "expected_error"),
    [(2**21 - 1, 50, NotCoveredError), (-1, 5, OverflowError), (7, 2**32 + 1, OverflowError)],
)
def test_invalid_row_reports_index(batch_method, create_column, mask, remaining, expected_error):
    invalid_index = len(MASKS)
    with pytest.raises(expected_error, match=f"index {invalid_index}") as raised:
        batch_method(create_column([*MASKS, mask, 1]), create_column([*AMOUNTS, remaining, 1]))
    assert raised.value.index == invalid_index


@each_batch_method
@pytest.mark.parametrize(
    ("masks", "expected_error", "expected_message"),
    [
        ([1], ValueError, "length"),
        ([1, 2.0], TypeError, "index 1"),
        (np.ones(2), TypeError, "integers"),
        (np.ones(2, bool), TypeError, "integers"),
        (np.ones((2, 2), int), ValueError, "one dimension"),
    ],
)
def test_invalid_column_reports_cause(batch_method, masks, expected_error, expected_message):
    with pytest.raises(expected_error, match=expected_message):
        batch_method(masks, [1, 2])
