"""`check`, which accepts the same answers as the command `caniwin check`."""

import pytest
from caniwin import Mismatch, Solution, can_i_win, check


def create_solution_with_wrong_answer(wrong_case):
    return lambda m, total: can_i_win(m, total) != ((m, total) == wrong_case)


def test_solution_class_takes_leetcode_argument_names():
    assert Solution().canIWin(maxChoosableInteger=10, desiredTotal=11) is False


def test_class_instance_and_function_are_accepted():
    assert check(Solution) is None
    assert check(Solution()) is None
    assert check(Solution().canIWin, max_m=32) is None


def test_mismatch_has_case_and_best_line():
    mismatch = check(create_solution_with_wrong_answer((4, 6)))
    assert mismatch == Mismatch(4, 6, expected=True, got=False, line=[1, 2, 3])


def test_mismatch_beyond_builtin_tables_has_best_line():
    mismatch = check(create_solution_with_wrong_answer((21, 22)), max_m=21)
    assert (mismatch.m, mismatch.total, mismatch.line) == (21, 22, [1, 21])


def test_exception_from_solution_names_case():
    with pytest.raises(ZeroDivisionError, match="m = 1, total = 0"):
        check(lambda m, total: m / total)


@pytest.mark.parametrize("answer_type", [bool, int, float])
def test_value_equal_to_boolean_is_accepted(answer_type):
    assert check(lambda m, total: answer_type(can_i_win(m, total))) is None


@pytest.mark.parametrize(
    ("win_answer", "loss_answer", "first_wrong_total"),
    [
        (True, None, 2),
        (True, [], 2),
        (None, None, 0),
        (-1, 0, 0),
        (2, 0, 0),
        (float("nan"), 0, 0),
        ("1", "0", 0),
    ],
)
def test_other_value_is_reported_unchanged(win_answer, loss_answer, first_wrong_total):
    mismatch = check(lambda m, total: win_answer if can_i_win(m, total) else loss_answer)
    assert (mismatch.m, mismatch.total) == (1, first_wrong_total)
    assert mismatch.got is (win_answer if first_wrong_total == 0 else loss_answer)
