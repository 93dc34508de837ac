//! Selects a small set of cases that detects many wrong solutions.

mod search_cost;

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::case::Case;
use crate::diagnosis::bug_models;

/// Every bug model gives a wrong answer for some case up to this `m`.
const MAX_M_FOR_BUG_COVERAGE: i32 = 10;

/// Returns `count` of the sorted `cases`, sorted.
///
/// Half of the result are wins, as long as `cases` has enough of them. The selection is
/// deterministic, and a smaller `count` selects a subset of a larger one.
pub fn choose(cases: &[Case], count: usize) -> Vec<Case> {
    let max_m = cases.last().map_or(1, |case| case.m);
    let ranked_cases = [
        cover_bug_models(cases),
        list_boundary_cases(max_m),
        interleave(search_cost::find_expensive_cases(max_m)),
        rank_searched_cases(cases),
        cases.to_vec(),
    ];
    // Removing from this set drops duplicates, and also candidates that are not in `cases`.
    let mut unseen_cases: HashSet<Case> = cases.iter().copied().collect();
    let (wins, non_wins): (Vec<Case>, Vec<Case>) = ranked_cases
        .into_iter()
        .flatten()
        .filter(|case| unseen_cases.remove(case))
        .partition(|case| case.expected_answer());

    let mut selection = interleave([wins, non_wins]);
    selection.truncate(count);
    selection.sort();
    selection
}

/// Returns the first element of each list, then the second element of each list, and so on.
fn interleave(lists: impl IntoIterator<Item = Vec<Case>>) -> Vec<Case> {
    let mut indexed_cases: Vec<(usize, Case)> =
        lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
    indexed_cases.sort_by_key(|&(index, _)| index);
    indexed_cases.into_iter().map(|(_, case)| case).collect()
}

/// Returns cases that together detect every bug model, found by a greedy set cover.
fn cover_bug_models(cases: &[Case]) -> Vec<Case> {
    let candidates: Vec<Case> = cases
        .iter()
        .copied()
        .filter(|case| case.m <= MAX_M_FOR_BUG_COVERAGE && case.total <= case.pool_sum() + 1)
        .collect();
    // For each model that is not detected yet, whether it is wrong for each candidate.
    let mut undetected_models: Vec<Vec<bool>> = bug_models::evaluate_models(&candidates)
        .map(|(_, answers)| {
            std::iter::zip(&candidates, answers)
                .map(|(case, answer)| answer != case.expected_answer())
                .collect()
        })
        .collect();
    undetected_models.retain(|is_wrong| is_wrong.contains(&true));

    let mut selection = Vec::new();
    while !undetected_models.is_empty() {
        let count_detections =
            |index: usize| undetected_models.iter().filter(|is_wrong| is_wrong[index]).count();
        // Unlike `max_by_key`, `min_by_key` breaks a tie in favour of the first, smallest case.
        let best_index = (0..candidates.len())
            .min_by_key(|&index| Reverse(count_detections(index)))
            .expect("an undetected model is wrong for some candidate");
        selection.push(candidates[best_index]);
        undetected_models.retain(|is_wrong| !is_wrong[best_index]);
    }
    selection
}

/// Returns the corners of the input range, and the totals around `m` and around the sum.
fn list_boundary_cases(max_m: i32) -> Vec<Case> {
    let max_total = caniwin::cases(max_m).last().map_or(0, |(_, total)| total);
    let previous_m = max_m - 1;
    let pairs = [
        (max_m, 0),
        (max_m, max_m),
        (max_m, max_m + 1),
        (max_m, max_total),
        (max_m, caniwin::reach(max_m)),
        (previous_m, caniwin::reach(previous_m)),
        (previous_m, caniwin::reach(previous_m) + 1),
        (1, 0),
        (1, 1),
        (1, 2),
    ];
    pairs.into_iter().map(|(m, total)| Case { m, total }).collect()
}

/// Ranks the cases that need a search, alternating between the values of `m`.
///
/// Cases whose answer differs from their neighbours' come first, because an off-by-one error tends
/// to produce the answer of a neighbour.
fn rank_searched_cases(cases: &[Case]) -> Vec<Case> {
    let needs_search = |case: &Case| case.m + 1 < case.total && case.total < case.pool_sum();
    let mut lists = Vec::new();
    for (group_index, group) in cases.chunk_by(|left, right| left.m == right.m).enumerate() {
        // Ties favour short games for every third `m`, and long games for the others.
        let total_sign = if group_index % 3 == 0 { 1 } else { -1 };
        for answer in [true, false] {
            let mut list: Vec<Case> = group
                .iter()
                .copied()
                .filter(|case| needs_search(case) && case.expected_answer() == answer)
                .collect();
            list.sort_by_key(|&case| {
                (Reverse(count_differing_neighbors(case)), total_sign * case.total)
            });
            lists.push(list);
        }
    }
    lists.retain(|list| !list.is_empty());
    // Descending in steps of 3 gives even a short selection both large and medium values of `m`.
    lists.sort_by_key(|list| (list[0].m % 3, Reverse(list[0].m)));
    interleave(lists)
}

fn count_differing_neighbors(case: Case) -> usize {
    let neighbors = [
        Case { total: case.total - 1, ..case },
        Case { total: case.total + 1, ..case },
        Case { m: case.m - 1, ..case },
    ];
    neighbors.iter().filter(|neighbor| neighbor.expected_answer() != case.expected_answer()).count()
}
