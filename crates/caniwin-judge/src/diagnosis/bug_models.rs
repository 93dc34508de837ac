//! Identifies bugs by comparing a solution's answers with those of models that have one bug each.
//!
//! Each range of totals is matched separately, so a solution can have several bugs. Bugs are never
//! combined within a range, because some combination matches almost any answers by chance.

use std::collections::BTreeMap;

use super::buggy_search::{SearchBug, SearchStyle};
use super::bugs::{self, Bug};
use crate::case::{Case, TotalRange};

/// Answers that stop below this `m` match several bugs, so none is identified.
const MIN_M_FOR_IDENTIFICATION: i32 = 6;

/// A typical solution with one bug.
pub struct BugModel {
    bug: Bug,
    /// The range of totals whose answers identify the bug.
    total_range: TotalRange,
    /// What the solution computes as the sum of `1..=m`.
    compute_sum: fn(i32) -> i32,
    /// What the solution answers if the total is at most the computed sum.
    search: fn(Case, SearchStyle) -> bool,
}

impl BugModel {
    const fn with_buggy_search(bug: Bug, search: fn(Case, SearchStyle) -> bool) -> Self {
        Self { bug, total_range: TotalRange::UpToSum, compute_sum: caniwin::reach, search }
    }

    const fn with_buggy_sum(bug: Bug, compute_sum: fn(i32) -> i32) -> Self {
        Self { bug, total_range: TotalRange::UpToSum, compute_sum, search: search_correctly }
    }

    const fn in_range(self, total_range: TotalRange) -> Self {
        Self { total_range, ..self }
    }

    /// Returns the model's answer to `case`, for which its search returns `search_result`.
    fn compute_answer(&self, case: Case, shortcuts: Shortcuts, search_result: bool) -> bool {
        let sum = (self.compute_sum)(case.m);
        if (shortcuts.zero_total && case.total == 0) || (shortcuts.one_pick && case.total <= case.m)
        {
            true
        } else if shortcuts.parity_at_sum && case.total == sum {
            case.m % 2 == 1
        } else {
            case.total <= sum && search_result
        }
    }
}

/// If several models match, the first one is reported.
static MODELS: &[BugModel] = &[
    BugModel::with_buggy_search(bugs::TOTAL_ZERO, |case, style| {
        case.total > 0 && search_correctly(case, style)
    })
    .in_range(TotalRange::Zero),
    BugModel::with_buggy_sum(bugs::SUM_UNCHECKED, |_| i32::MAX).in_range(TotalRange::BeyondSum),
    BugModel {
        bug: bugs::SUM_UNCHECKED,
        total_range: TotalRange::BeyondSum,
        compute_sum: |_| i32::MAX,
        search: search_with_reuse,
    },
    BugModel::with_buggy_sum(bugs::SUM_NOT_HALVED, |m| m * (m + 1)).in_range(TotalRange::BeyondSum),
    BugModel::with_buggy_sum(bugs::SUM_ROUNDED, |m| m / 2 * (m + 1)),
    BugModel::with_buggy_sum(bugs::SUM_ROUNDED, |m| (m + 1) / 2 * m),
    BugModel::with_buggy_sum(bugs::SUM_UNREACHABLE, |m| m * (m + 1) / 2 - 1),
    BugModel::with_buggy_sum(bugs::SUM_WITHOUT_M, |m| m * (m - 1) / 2),
    BugModel::with_buggy_search(bugs::GREATER_THAN, |case, style| {
        search_correctly(Case { total: case.total + 1, ..case }, style)
    }),
    BugModel::with_buggy_search(bugs::MODULO_RULE, search_with_reuse),
    BugModel::with_buggy_search(bugs::LOOP_STOPS_SHORT, |case, style| {
        case.m > 1 && search_correctly(Case { m: case.m - 1, ..case }, style)
    }),
    BugModel::with_buggy_search(bugs::MEMO_BY_TOTAL, |case, style| {
        SearchBug::MemoByTotal.solve(case, style)
    }),
    BugModel::with_buggy_search(bugs::MEMO_BY_TOTAL_AND_TURN, |case, style| {
        SearchBug::MemoByTotalAndTurn.solve(case, style)
    }),
    BugModel::with_buggy_search(bugs::REACHED_IS_WIN, |case, style| {
        SearchBug::ReachedIsWin.solve(case, style)
    }),
    BugModel::with_buggy_search(bugs::USED_NOT_UNDONE, |case, style| {
        SearchBug::NeverUnmarks.solve(case, style)
    }),
    BugModel::with_buggy_search(bugs::USED_NOT_UNDONE, |case, style| {
        SearchBug::NoUnmarkAfterWin.solve(case, style)
    }),
    BugModel::with_buggy_search(bugs::GREEDY, play_greedily),
];

/// A correct search that does not compare the total with the sum. If the total is unreachable, the
/// player who has no number left to pick loses.
fn search_correctly(case: Case, _: SearchStyle) -> bool {
    if case.total > case.pool_sum() { case.m % 2 == 1 } else { case.expected_answer() }
}

fn search_with_reuse(case: Case, _: SearchStyle) -> bool {
    case.total % (case.m + 1) != 0
}

/// Returns whether the first player reaches the total if both always pick the largest number.
fn play_greedily(case: Case, _: SearchStyle) -> bool {
    let mut remaining = case.total;
    for (turn, pick) in (1..=case.m).rev().enumerate() {
        remaining -= pick;
        if remaining <= 0 {
            return turn % 2 == 0;
        }
    }
    false
}

/// The special cases that a typical solution may handle before it searches.
#[derive(Clone, Copy)]
struct Shortcuts {
    /// It returns true if the total is 0.
    zero_total: bool,
    /// It returns true if the total is at most `m`.
    one_pick: bool,
    /// It returns whether `m` is odd if the total equals the sum.
    parity_at_sum: bool,
}

impl Shortcuts {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            zero_total: bits & 1 != 0,
            one_pick: bits & 2 != 0,
            parity_at_sum: bits & 4 != 0,
        })
    }
}

/// Returns the answers to `cases` of each model, for each search style and each set of shortcuts.
pub fn evaluate_models(cases: &[Case]) -> impl Iterator<Item = (&'static BugModel, Vec<bool>)> {
    let variants =
        MODELS.iter().flat_map(|model| SearchStyle::all().map(move |style| (model, style)));
    variants.flat_map(move |(model, style)| {
        let search_results: Vec<bool> =
            cases.iter().map(|&case| (model.search)(case, style)).collect();
        Shortcuts::all().map(move |shortcuts| {
            let answers = std::iter::zip(cases, &search_results).map(|(&case, &search_result)| {
                model.compute_answer(case, shortcuts, search_result)
            });
            (model, answers.collect())
        })
    })
}

/// Returns the bugs that match `answers`, a solution's answers to all the cases up to some `m`.
///
/// The bug for the totals up to the sum is first, then the one beyond the sum, then the one for 0.
pub fn identify_bugs(answers: &BTreeMap<Case, bool>) -> Vec<Bug> {
    if answers.keys().all(|case| case.m < MIN_M_FOR_IDENTIFICATION) {
        return Vec::new();
    }
    [TotalRange::UpToSum, TotalRange::BeyondSum, TotalRange::Zero]
        .into_iter()
        .filter_map(|total_range| identify_bug_in_range(answers, total_range))
        .collect()
}

fn identify_bug_in_range(
    all_answers: &BTreeMap<Case, bool>,
    total_range: TotalRange,
) -> Option<Bug> {
    let (cases, answers): (Vec<Case>, Vec<bool>) =
        all_answers.iter().filter(|(case, _)| case.total_range() == total_range).unzip();
    if std::iter::zip(&cases, &answers).all(|(case, &answer)| answer == case.expected_answer()) {
        return None;
    }
    identify_constant_answers(&cases, &answers, total_range).or_else(|| {
        let (model, _) = evaluate_models(&cases).find(|(model, model_answers)| {
            model.total_range == total_range && *model_answers == answers
        })?;
        Some(model.bug)
    })
}

/// Identifies answers that do not depend on the total. Many unrelated bugs produce such answers, so
/// only the pattern is named.
fn identify_constant_answers(
    cases: &[Case],
    answers: &[bool],
    total_range: TotalRange,
) -> Option<Bug> {
    // The totals `m + 1` and the sum need no search, so solutions often handle them separately.
    let searched: Vec<(&Case, &bool)> = std::iter::zip(cases, answers)
        .filter(|(case, _)| case.total != case.m + 1 && case.total != case.pool_sum())
        .collect();
    let is_always_true = searched.iter().all(|&(_, &answer)| answer);
    let is_always_false = searched.iter().all(|&(_, &answer)| !answer);
    let depends_only_on_m =
        searched.array_windows().all(|[(case, answer), (next_case, next_answer)]| {
            case.m != next_case.m || answer == next_answer
        });
    match total_range {
        TotalRange::UpToSum if is_always_true => Some(bugs::ALWAYS_TRUE),
        TotalRange::UpToSum if is_always_false => Some(bugs::ALWAYS_FALSE),
        TotalRange::UpToSum if depends_only_on_m => Some(bugs::BY_M_ALONE),
        TotalRange::BeyondSum if is_always_true => Some(bugs::DRAW_IS_WIN),
        _ => None,
    }
}
