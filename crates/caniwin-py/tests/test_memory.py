"""Queries stay within the `memory` option and the address-space limit, or raise TooLargeError."""

import pickle
import subprocess
import sys
import tracemalloc

import pytest
from caniwin import Game, TooLargeError

MEBIBYTE = 1 << 20

# Evaluates the expression argv[1] in a process whose address space can grow by argv[2] bytes.
ADDRESS_LIMIT_SCRIPT = """
import resource, sys
from caniwin import Game, TooLargeError

with open("/proc/self/statm") as file:
    used_bytes = int(file.read().split()[0]) * resource.getpagesize()
limit = used_bytes + int(sys.argv[2])
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
try:
    eval(sys.argv[1])
    print("solved")
except TooLargeError as error:
    assert error.needed > 0
    print("refused")
"""


def run_with_address_limit(expression, free_bytes):
    command = [sys.executable, "-c", ADDRESS_LIMIT_SCRIPT, expression, str(free_bytes)]
    process = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (process.returncode, process.stderr) == (0, ""), f"with {free_bytes} free bytes"
    return process.stdout.strip()


def test_too_large_error_has_required_bytes():
    with pytest.raises(TooLargeError) as raised:
        Game(26, 200).analyze(memory=1000)
    assert raised.value.needed > 1000
    assert pickle.loads(pickle.dumps(raised.value)).needed == raised.value.needed


def test_totals_count_python_objects_against_limit():
    with pytest.raises(TooLargeError) as raised:
        Game(4, 10**6, reuse=True).totals(memory=40_000_000)
    assert raised.value.needed > 150_000_000


@pytest.mark.parametrize(
    "game",
    [
        Game(4, 50_000, reuse=True),
        # Many winning picks in each row, none of which is one of CPython's cached small ints.
        Game(range(901, 1001, 2), 20_000, reuse=True),
    ],
)
def test_required_bytes_of_totals_bound_peak_usage(game):
    with pytest.raises(TooLargeError) as raised:
        game.totals(memory=2_000_000)
    required_bytes = raised.value.needed

    tracemalloc.start()
    try:
        totals = game.totals(memory=required_bytes)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(totals.totals) == game.total
    assert required_bytes / 2 < peak_bytes <= required_bytes


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc/self/statm")
@pytest.mark.parametrize(
    "expression",
    [
        "Game(4, 25_000, reuse=True).totals()",
        "Game(4, 100_000, reuse=True).totals()",
        "Game(1, 1_000_000, reuse=True).analyze()",
    ],
)
def test_query_is_refused_until_it_fits_in_address_space(expression):
    assert run_with_address_limit(expression, MEBIBYTE) == "refused"
    limits = range(2 * MEBIBYTE, 100 * MEBIBYTE, MEBIBYTE)
    assert any(run_with_address_limit(expression, limit) == "solved" for limit in limits)
