"""Benchmarks the installed Python package.

Prints one tab-separated line for each row: its name, the maximum ratio to the baseline, the
baseline's name, the seconds per call in each run, and the baseline's seconds per call in each run.
The runs of the two alternate. The harness times a named baseline that has no timer here.
"""

import random
import timeit
from array import array
from collections.abc import Callable, Sequence
from typing import Any

import caniwin
from caniwin import DISTANCES, POSITIONS, Game, Position

RUN_COUNT = 15
MAX_M = 20
MAX_TOTAL = MAX_M * (MAX_M + 1) // 2
BULK_ROW_COUNT = 1_000_000
LOOP_CALL_COUNT = 100_000
ANALYSIS_CALL_COUNT = 10_000

# Performs one run, and returns its seconds per call.
Timer = Callable[[], float]


def run_benchmark(
    name: str,
    subject: Timer,
    *,
    max_ratio: str = "",
    baseline_name: str = "",
    baseline: Timer | None = None,
) -> None:
    subject_times = []
    baseline_times = []
    for _ in range(RUN_COUNT):
        subject_times.append(repr(subject()))
        if baseline:
            baseline_times.append(repr(baseline()))
    time_fields = " ".join(subject_times), " ".join(baseline_times)
    print(f"Python {name}", max_ratio, baseline_name, *time_fields, sep="\t", flush=True)


def create_timer(run: Callable[[], object], call_count: int) -> Timer:
    # Without `forget`, the solver's cache would answer every run after the first.
    return lambda: timeit.timeit(run, setup=caniwin.forget, number=1) / call_count


def create_unary_timer(function: Callable[[Any], object], arguments: Sequence[object]) -> Timer:
    def run_loop() -> None:
        for argument in arguments:
            function(argument)

    return create_timer(run_loop, len(arguments))


def create_binary_timer(
    function: Callable[[Any, int], object], argument_pairs: Sequence[tuple[object, int]]
) -> Timer:
    def run_loop() -> None:
        for first, second in argument_pairs:
            function(first, second)

    return create_timer(run_loop, len(argument_pairs))


def do_nothing(m: int, total: int) -> None:
    pass


def sample_positions(count: int) -> tuple["array[int]", "array[int]"]:
    """Returns masks and remaining amounts, drawn uniformly from the positions that are stored."""
    pool_sums = [0]
    for number in range(1, MAX_M + 1):
        pool_sums += [pool_sum + number for pool_sum in pool_sums]
    masks = array("Q")
    amounts = array("i")
    while len(masks) < count:
        mask = random.getrandbits(MAX_M)
        slack = random.randrange(MAX_TOTAL)
        if pool_sums[mask] > slack:
            masks.append(mask)
            amounts.append(pool_sums[mask] - slack)
    return masks, amounts


def run_opening_benchmark() -> None:
    openings = [(random.randint(1, MAX_M), random.randint(0, 300)) for _ in range(200_000)]
    run_benchmark(
        "query",
        create_binary_timer(caniwin.can_i_win, openings),
        max_ratio="1.5",
        baseline_name="empty Python function",
        baseline=create_binary_timer(do_nothing, openings),
    )


def run_position_benchmarks() -> None:
    masks, amounts = sample_positions(BULK_ROW_COUNT)
    positions = [Position.from_mask(masks[row], amounts[row]) for row in range(LOOP_CALL_COUNT)]
    pools = [(position.pool, position.remaining) for position in positions]
    probe_timer = create_unary_timer(POSITIONS.probe, positions)
    winning_picks_timer = create_unary_timer(POSITIONS.winning_picks, positions)

    run_benchmark("position from a pool", create_binary_timer(Position.from_pool, pools))
    run_benchmark("`probe`, table to 20", probe_timer)
    run_benchmark(
        "`probe_many`, a million positions",
        create_timer(lambda: POSITIONS.probe_many(masks, amounts), BULK_ROW_COUNT),
        max_ratio="2",
        baseline_name="Rust",
    )
    run_benchmark("winning picks, table to 20", winning_picks_timer)
    run_benchmark(
        "`probe_distance`, table to 20",
        create_unary_timer(DISTANCES.probe_distance, positions),
        max_ratio="1.5",
        baseline_name="`probe`",
        baseline=probe_timer,
    )
    run_benchmark(
        "`best_pick`, distances to 20",
        create_unary_timer(DISTANCES.best_pick, positions),
        max_ratio="2.5",
        baseline_name="`winning_picks`",
        baseline=winning_picks_timer,
    )
    run_benchmark(
        "`label_positions`, a million positions",
        create_timer(lambda: DISTANCES.label_positions(masks, amounts), BULK_ROW_COUNT),
        max_ratio=str(1 / 50),
        baseline_name="a loop of `POSITIONS.analyze`",
        baseline=create_unary_timer(POSITIONS.analyze, positions[:ANALYSIS_CALL_COUNT]),
    )


def run_game_benchmarks() -> None:
    openings = [(MAX_M, total) for total in range(1, MAX_TOTAL + 1)]
    run_benchmark(
        "analysis at m = 20, mean, by lookup",
        create_binary_timer(caniwin.analyze, openings),
        baseline_name="`Solver::analyze`",
    )
    run_benchmark(
        "opponent at m = 20, mean, by lookup",
        create_binary_timer(lambda m, total: Game(m, total).reply(seed=1), openings),
    )
    # No built-in table has the distances for m = 21.
    solved_openings = [(MAX_M + 1, total) for total in range(1, MAX_TOTAL + MAX_M + 2)]
    run_benchmark(
        "analysis at m = 21, mean, by solving",
        create_binary_timer(caniwin.analyze, solved_openings),
    )


if __name__ == "__main__":
    random.seed(464)
    run_opening_benchmark()
    run_position_benchmarks()
    run_game_benchmarks()
