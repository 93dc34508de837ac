//! Scores every reachable position in one pass. It suits games with many equal cards.

use caniwin::Pick;
use caniwin::evaluation::Score;

use super::multiset_index::MultisetIndex;
use crate::Error;
use crate::context::SolveContext;
use crate::memory_limit::reserve_capacity;
use crate::position::{CardGroup, ReducedPosition};
use crate::progress::ProgressReporter;

const POSITIONS_PER_REPORT: usize = 1 << 18;

/// The scores of a root and all its descendants.
pub struct MultisetBackend {
    pub root: ReducedPosition,
    index: MultisetIndex,
    /// In the order of `index`.
    scores: Vec<Score>,
}

impl MultisetBackend {
    /// Solves every position in `index`, which must have been built for `root`.
    pub fn solve(
        root: &ReducedPosition,
        index: MultisetIndex,
        context: &mut SolveContext<'_>,
    ) -> Result<Self, Error> {
        context.reserve_memory(index.required_bytes())?;
        (context.notify_allocation)(index.required_bytes());
        let mut scores = Vec::new();
        reserve_capacity(&mut scores, index.position_count())?;

        let progress = &mut context.progress;
        progress.expect_work(index.position_count());
        let mut pass = Pass { root, index: &index, progress, scores, transitions: Vec::new() };
        pass.solve_span(root.groups.len(), index.max_picked_sum, 0, 0)?;
        Ok(Self { root: root.clone(), scores: pass.scores, index })
    }

    pub fn memory_usage(&self) -> u64 {
        self.index.required_bytes()
    }

    /// Returns the score of a legal `pick` in `position`, which is the root or a descendant.
    pub fn score_pick(&self, position: &ReducedPosition, pick: Pick) -> Score {
        let groups = &self.root.groups;
        let number = position.reduce_pick(pick);
        let child_index = self.root.count_picks_to(position).and_then(|mut pick_counts| {
            pick_counts[groups.partition_point(|group| group.number < number)] += 1;
            self.index.find_position(groups, &pick_counts)
        });
        let child_score = match child_index {
            Some(child_index) => self.scores[child_index],
            None => Score::terminal(self.root.ending),
        };
        child_score.negate_and_add_ply()
    }
}

/// The effect of picking `number` on a span of positions. The children form another span, which is
/// in the same order and has a budget smaller by `number`.
#[derive(Clone, Copy)]
struct Transition {
    number: i32,
    /// The index of the first position in the span of the children.
    child_index: usize,
}

/// Scores the positions in index order, so that children precede their parents.
struct Pass<'a, 'progress> {
    root: &'a ReducedPosition,
    index: &'a MultisetIndex,
    progress: &'a mut ProgressReporter<'progress>,
    scores: Vec<Score>,
    /// A stack with the transitions of each span that is being solved.
    transitions: Vec<Transition>,
}

impl Pass<'_, '_> {
    /// Solves the span in which the picks from the first `group_count` groups vary, and have a sum of
    /// at most `budget`.
    ///
    /// The picks from the other groups are fixed. `largest_free` is the largest of their numbers that
    /// has a free copy, or 0. Their transitions are on the stack from `first_transition` on, except
    /// those that exceed `budget`, which lead to terminal positions.
    fn solve_span(
        &mut self,
        group_count: usize,
        budget: i32,
        largest_free: i32,
        first_transition: usize,
    ) -> Result<(), Error> {
        // A number above the budget stays free throughout the span.
        let groups = &self.root.groups[..group_count];
        let pickable_count = groups.partition_point(|group| group.number <= budget);
        let largest_unpicked = groups[pickable_count..].last().map_or(0, |group| group.number);
        let largest_free = largest_free.max(largest_unpicked);
        let Some(group_index) = pickable_count.checked_sub(1) else {
            return self.solve_position(budget, largest_free, first_transition);
        };

        // The span has one subspan for each pick count of its largest number, as have its children.
        let CardGroup { number, copies } = groups[group_index];
        let transitions_end = self.transitions.len();
        let mut previous_subspan_start = None;
        for pick_count in (0..=copies.min(budget / number)).rev() {
            let subspan_budget = budget - pick_count * number;
            let subspan_start = self.scores.len();
            for transition_index in first_transition..transitions_end {
                let transition = self.transitions[transition_index];
                if transition.number <= subspan_budget {
                    self.transitions.push(transition);
                    self.transitions[transition_index].child_index +=
                        self.index.get_span_length(group_index, subspan_budget - transition.number);
                }
            }
            // One more pick of `number` leads to the previous subspan.
            if let Some(child_index) = previous_subspan_start {
                self.transitions.push(Transition { number, child_index });
            }
            let largest_free =
                if pick_count < copies { largest_free.max(number) } else { largest_free };
            self.solve_span(group_index, subspan_budget, largest_free, transitions_end)?;
            self.transitions.truncate(transitions_end);
            previous_subspan_start = Some(subspan_start);
        }
        Ok(())
    }

    /// Solves a span of one position. The parameters are as in [`solve_span`](Self::solve_span).
    #[inline]
    fn solve_position(
        &mut self,
        budget: i32,
        largest_free: i32,
        first_transition: usize,
    ) -> Result<(), Error> {
        let ending = self.root.ending;
        let terminal_score = Score::terminal(ending);
        let picked_sum = self.index.max_picked_sum - budget;
        let score = if self.root.remaining - picked_sum <= ending.terminal_margin(largest_free) {
            terminal_score
        } else {
            let transitions = self.transitions[first_transition..].iter();
            let child_scores = transitions.map(|transition| self.scores[transition.child_index]);
            child_scores.fold(terminal_score, Score::min).negate_and_add_ply()
        };
        self.scores.push(score);
        if self.scores.len().is_multiple_of(POSITIONS_PER_REPORT) {
            self.progress.report_work(POSITIONS_PER_REPORT as u64)?;
        }
        Ok(())
    }
}
