"""The solver's behaviour with threads, child processes, signals and its cache."""

import multiprocessing
import signal
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import caniwin
import pytest
from caniwin import POSITIONS, Game, Position

# Large enough that the solver uses its thread pool.
LARGE_GAME = Game(26, 200)


@pytest.fixture(autouse=True)
def clear_solver_cache():
    caniwin.forget()


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="Python has a GIL")
def test_import_does_not_enable_gil():
    assert not sys._is_gil_enabled()


def test_threads_solve_concurrently():
    # No built-in table has the distances for m = 21.
    games = [Game(21, total) for total in range(1, 232, 5)]
    with ThreadPoolExecutor(4) as pool:
        outcomes = [analysis.outcome for analysis in pool.map(Game.analyze, games)]
    assert outcomes == [caniwin.probe_opening(21, game.total) for game in games]


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_child_process_solves_after_parent(start_method):
    analysis = LARGE_GAME.analyze()
    assert analysis.outcome == caniwin.probe_opening(26, 200)
    caniwin.forget()
    with multiprocessing.get_context(start_method).Pool(1) as pool:
        assert pool.apply_async(LARGE_GAME.analyze).get(timeout=300) == analysis
        assert pool.map(POSITIONS.probe, [Position(10, 11), Position(4, 6)]) == ["loss", "win"]


def test_progress_is_reported():
    reports = []
    LARGE_GAME.analyze(on_progress=lambda done, total: reports.append((done, total)))
    assert reports
    assert all(0 <= done <= total for done, total in reports)


def test_exception_from_progress_callback_stops_solve():
    with pytest.raises(ZeroDivisionError):
        LARGE_GAME.analyze(on_progress=lambda done, total: done / 0)


def test_alternating_games_stay_cached():
    def fail_on_progress(done, total):
        pytest.fail("the game was solved again")

    games = [LARGE_GAME, Game(25, 190)]
    analyses = [game.analyze() for game in games]
    assert [game.analyze(on_progress=fail_on_progress) for game in games] == analyses


def test_sigint_stops_solve():
    # A test run in the background inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    analyses = []
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        # `extend` and `map` run no bytecode, so the timer runs only if the solve releases the GIL,
        # and the signal is handled before the append only if the solve checks for it.
        analyses.extend(map(Game.analyze, [Game(30, 300)]))
    assert not analyses
