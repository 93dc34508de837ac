//! A depth-first search with move ordering and a transposition table.
//!
//! The other backends visit every reachable position. Where a game lasts few picks, a proof of its
//! outcome needs a tiny fraction of them. Elsewhere the search is hopeless, so it has a node limit.
//! The limit counts work, not time, so that the result is the same on every machine.
//!
//! Internally a score is `WIN_SCORE - depth` for the winner and its negation for the loser, where
//! `depth` is the number of picks from the root to the terminal position. A child's score is then
//! simply the negation of its parent's.

use std::ops::Range;

use caniwin::evaluation::Score;
use caniwin::{Outcome, Pick};

use super::BackendError;
use super::transposition_table::{PositionKey, TranspositionTable};
use crate::context::SolveContext;
use crate::position::{CardGroup, ReducedPosition};

/// Greater than any depth.
const WIN_SCORE: i32 = 1 << 30;
/// The lowest threshold that only a win reaches.
const ANY_WIN: i32 = 1;
/// The search gives up at this depth, which bounds its use of the stack.
const MAX_DEPTH: i32 = 200;
/// A probe of the transposition table counts as this many nodes, because it often misses the CPU's
/// cache.
const NODES_PER_PROBE: u64 = 8;
const NODES_PER_REPORT: u64 = 1 << 20;

/// A position in the search tree. Its pool is [`SearchBackend::groups`] while it is being searched.
#[derive(Clone, Copy)]
struct Node {
    remaining: i32,
    /// The number of picks since the root.
    depth: i32,
    /// The index of the smallest group that has a free card.
    smallest_index: usize,
    /// The index of the largest group that has a free card.
    largest_index: usize,
}

/// The search's knowledge of one root and its descendants.
pub struct SearchBackend {
    pub root: ReducedPosition,
    /// The groups of `root`, with the free copies at the current node, which can be 0.
    groups: Vec<CardGroup>,
    /// `group_counts_below[n]` is the number of groups whose number is less than `n`.
    group_counts_below: Vec<u16>,
    /// The width of a pick in a [`PositionKey`].
    key_field_bits: u32,
    table: TranspositionTable,
    /// The position to which `groups` was last set in this query, and its key.
    current: Option<(Node, Option<PositionKey>)>,
    /// The nodes of this query.
    node_count: u64,
    node_limit: u64,
    /// The value of `node_count` at which to report progress or to give up.
    next_checkpoint: u64,
}

impl SearchBackend {
    /// Creates a backend, on which [`begin_query`](Self::begin_query) must be called next.
    pub fn new(root: &ReducedPosition) -> Self {
        let mut group_counts_below = Vec::new();
        for (group_index, group) in root.groups.iter().enumerate() {
            group_counts_below.resize(group.number as usize + 1, group_index as u16);
        }
        Self {
            root: root.clone(),
            groups: root.groups.clone(),
            group_counts_below,
            key_field_bits: root.groups.len().bit_width(),
            table: TranspositionTable::default(),
            current: None,
            node_count: 0,
            node_limit: 0,
            next_checkpoint: 0,
        }
    }

    /// Prepares for a query that may search `node_limit` nodes.
    pub fn begin_query(&mut self, node_limit: u64) {
        self.current = None;
        self.node_count = 0;
        self.node_limit = node_limit;
        self.next_checkpoint = node_limit.min(NODES_PER_REPORT);
    }

    pub fn memory_usage(&self) -> u64 {
        let pool_bytes = size_of_val(&self.groups[..]) + size_of_val(&self.group_counts_below[..]);
        self.table.memory_usage() + pool_bytes as u64
    }

    /// Returns whether the player to move wins `position`, which is the root or a descendant.
    pub fn is_won(
        &mut self,
        position: &ReducedPosition,
        context: &mut SolveContext<'_>,
    ) -> Result<bool, BackendError> {
        let (node, key) = self.enter_position(position);
        self.search_node(node, key, None, ANY_WIN, context)
    }

    /// Returns the score of `position`, which is the root or a descendant.
    pub fn score_position(
        &mut self,
        position: &ReducedPosition,
        context: &mut SolveContext<'_>,
    ) -> Result<Score, BackendError> {
        let (node, key) = self.enter_position(position);
        self.find_exact_score(node.depth, |search, threshold| {
            search.search_node(node, key, None, threshold, context)
        })
    }

    /// Returns the score of a legal `pick` in `position`, which is the root or a descendant.
    pub fn score_pick(
        &mut self,
        position: &ReducedPosition,
        pick: Pick,
        context: &mut SolveContext<'_>,
    ) -> Result<Score, BackendError> {
        let (node, key) = self.enter_position(position);
        let group_index = self.count_groups_below(position.reduce_pick(pick));
        self.find_exact_score(node.depth, |search, threshold| {
            search.search_pick(node, key, group_index, threshold, context)
        })
    }

    /// Returns whether [`score_pick`](Self::score_pick) is at least `threshold`.
    pub fn score_is_at_least(
        &mut self,
        position: &ReducedPosition,
        pick: Pick,
        threshold: Score,
        context: &mut SolveContext<'_>,
    ) -> Result<bool, BackendError> {
        let (node, key) = self.enter_position(position);
        let group_index = self.count_groups_below(position.reduce_pick(pick));
        // No game is longer than the pool, which keeps `Score::ANY_WIN` within range.
        let distance = threshold.distance().min(self.root.card_count + 2);
        let terminal_depth = node.depth + distance - self.root.ending.terminal_distance();
        let threshold = threshold.outcome() as i32 * (WIN_SCORE - terminal_depth);
        self.search_pick(node, key, group_index, threshold, context)
    }

    /// Finds a score at `depth` by repeated calls of `is_at_least`, which compares it with a threshold.
    fn find_exact_score(
        &mut self,
        depth: i32,
        mut is_at_least: impl FnMut(&mut Self, i32) -> Result<bool, BackendError>,
    ) -> Result<Score, BackendError> {
        let is_won = is_at_least(self, ANY_WIN)?;
        // The winner is to move at the terminal position, which fixes the parity of its depth.
        let mut terminal_depth = depth + i32::from(!is_won);
        loop {
            let winner_score = WIN_SCORE - terminal_depth;
            let is_decided = if is_won {
                is_at_least(self, winner_score)?
            } else {
                !is_at_least(self, 1 - winner_score)?
            };
            if is_decided {
                let distance = terminal_depth - depth + self.root.ending.terminal_distance();
                return Ok(Score::new(Outcome::win_if(is_won), distance));
            }
            terminal_depth += 2;
        }
    }

    /// Sets `groups` to the pool of `position`, and returns its node and its key.
    fn enter_position(&mut self, position: &ReducedPosition) -> (Node, Option<PositionKey>) {
        self.node_count += NODES_PER_PROBE;
        // Within one query, the amount remaining identifies a position: see `Evaluator`.
        if let Some(current) = self.current.filter(|(node, _)| node.remaining == position.remaining)
        {
            return current;
        }
        let pick_counts = self.root.count_picks_to(position).expect("a descendant of the root");
        let mut key = Some(PositionKey::default());
        for (group_index, pick_count) in pick_counts.into_iter().enumerate() {
            self.groups[group_index].copies = self.root.groups[group_index].copies - pick_count;
            for _ in 0..pick_count {
                key = key.and_then(|key| key.add_pick(group_index, self.key_field_bits));
            }
        }
        let node = Node {
            remaining: position.remaining,
            depth: self.root.card_count - position.card_count,
            smallest_index: self.find_free_group_from(0),
            largest_index: self.find_free_group_up_to(self.groups.len() - 1),
        };
        self.node_count += self.groups.len() as u64 + node.depth as u64;
        *self.current.insert((node, key))
    }

    /// Returns the number of groups whose number is less than the non-negative `number`.
    #[inline]
    fn count_groups_below(&self, number: i32) -> usize {
        let count = self.group_counts_below.get(number as usize);
        count.map_or(self.groups.len(), |&count| count.into())
    }

    /// Returns the first index from `group_index` on that has a free card, or else the last index.
    #[inline]
    fn find_free_group_from(&self, mut group_index: usize) -> usize {
        while self.groups[group_index].copies == 0 && group_index + 1 < self.groups.len() {
            group_index += 1;
        }
        group_index
    }

    /// Returns the last index up to `group_index` that has a free card, or else 0.
    #[inline]
    fn find_free_group_up_to(&self, mut group_index: usize) -> usize {
        while self.groups[group_index].copies == 0 && group_index > 0 {
            group_index -= 1;
        }
        group_index
    }

    /// Returns whether a pick from the group `group_index` scores at least `threshold` at `parent`.
    #[inline]
    fn search_pick(
        &mut self,
        parent: Node,
        parent_key: Option<PositionKey>,
        group_index: usize,
        threshold: i32,
        context: &mut SolveContext<'_>,
    ) -> Result<bool, BackendError> {
        self.groups[group_index].copies -= 1;
        let child = Node {
            remaining: parent.remaining - self.groups[group_index].number,
            depth: parent.depth + 1,
            smallest_index: self.find_free_group_from(parent.smallest_index),
            largest_index: self.find_free_group_up_to(parent.largest_index),
        };
        // The pick scores at least `threshold` unless the child scores more than `-threshold`.
        let is_refuted =
            self.search_node(child, parent_key, Some(group_index), 1 - threshold, context);
        self.groups[group_index].copies += 1;
        Ok(!is_refuted?)
    }

    /// Returns whether the score of `node` is at least `threshold`.
    ///
    /// The node's key is `base_key` with a pick from the group `last_pick` added, if there is one.
    /// It is computed only where it is needed.
    fn search_node(
        &mut self,
        node: Node,
        base_key: Option<PositionKey>,
        last_pick: Option<usize>,
        threshold: i32,
        context: &mut SolveContext<'_>,
    ) -> Result<bool, BackendError> {
        self.node_count += 1;
        if self.node_count >= self.next_checkpoint || node.depth > MAX_DEPTH {
            self.pass_checkpoint(node, context)?;
        }

        let smallest = self.groups[node.smallest_index].number;
        let largest = self.groups[node.largest_index].number;
        // The sum of picks that makes the position terminal.
        let headroom = node.remaining - self.root.ending.terminal_margin(largest);
        if headroom <= 0 {
            return Ok(WIN_SCORE - node.depth >= threshold);
        }
        let candidates = self.list_candidate_groups(node, headroom);
        let worst_score = node.depth + 1 - WIN_SCORE;
        if candidates.is_empty() || worst_score >= threshold {
            return Ok(worst_score >= threshold);
        }
        if let Some(result) = self.apply_deadline(node, threshold) {
            return Ok(result);
        }

        let key = match last_pick {
            Some(index) => base_key.and_then(|key| key.add_pick(index, self.key_field_bits)),
            None => base_key,
        };
        // If one pick can leave the opponent without a safe reply, the subtree is too small to store.
        let largest_safe = self.groups[self.count_groups_below(headroom).saturating_sub(1)].number;
        let mut entry = None;
        if headroom > largest_safe.min(largest) + smallest {
            self.node_count += NODES_PER_PROBE;
            entry = key.map(|key| (key, self.table.get_bounds(key)));
        }
        match entry {
            Some((_, bounds)) if bounds.lower >= threshold => return Ok(true),
            Some((_, bounds)) if bounds.upper < threshold => return Ok(false),
            _ => {}
        }

        // If each later pair of picks sums to `smallest + largest`, this pick wins.
        let preferred_number = (headroom - 1) % (smallest + largest);
        let preferred_end = self.count_groups_below(preferred_number + 1);
        let mut result = false;
        for group_index in order_picks(candidates, preferred_end) {
            if self.groups[group_index].copies > 0
                && self.search_pick(node, key, group_index, threshold, context)?
            {
                result = true;
                break;
            }
        }

        if let Some((key, mut bounds)) = entry {
            if result {
                bounds.lower = threshold;
            } else {
                bounds.upper = threshold - 1;
            }
            self.table.insert(key, bounds, context);
        }
        Ok(result)
    }

    /// Returns the indices of the groups that are worth searching at `node`. A pick from any other
    /// group leads to a terminal position, and so has the worst possible score.
    #[inline]
    fn list_candidate_groups(&self, node: Node, headroom: i32) -> Range<usize> {
        if node.depth == self.root.card_count {
            return 0..0;
        }
        let all_groups = node.smallest_index..node.largest_index + 1;
        let safe_end = self.count_groups_below(headroom);
        if safe_end >= all_groups.end {
            return all_groups;
        }
        // Picking the only copy of the largest number can lower the terminal margin. That can avoid
        // a terminal position only if every other card is below `headroom`.
        let may_pick_largest = self.groups[node.largest_index].copies == 1
            && (node.smallest_index == node.largest_index
                || self.find_free_group_up_to(node.largest_index - 1) < safe_end);
        if may_pick_largest { all_groups } else { node.smallest_index..safe_end }
    }

    /// Reports progress, or gives up if the search has reached a limit.
    #[cold]
    fn pass_checkpoint(
        &mut self,
        node: Node,
        context: &mut SolveContext<'_>,
    ) -> Result<(), BackendError> {
        if self.node_count >= self.node_limit || node.depth > MAX_DEPTH {
            return Err(BackendError::SearchLimitReached);
        }
        self.next_checkpoint = self.node_limit.min(self.node_count + NODES_PER_REPORT);
        context.progress.expect_work((self.node_limit - self.node_count) / NODES_PER_REPORT + 2);
        Ok(context.progress.report_work(1)?)
    }

    /// Returns the result of [`search_node`](Self::search_node) if the game cannot end as early as
    /// `threshold` requires.
    ///
    /// A positive threshold is a deadline for the player to move, and any other for the opponent.
    /// The game ends soonest if the player with the deadline always takes the largest card, and the
    /// other player can always take the smallest.
    #[inline]
    fn apply_deadline(&mut self, node: Node, threshold: i32) -> Option<bool> {
        let mover_has_deadline = threshold > 0;
        let deadline = WIN_SCORE - if mover_has_deadline { threshold } else { 1 - threshold };
        if deadline >= self.root.card_count {
            return None;
        }
        let mut small_cards =
            self.groups[node.smallest_index..].iter().flat_map(CardGroup::iter_cards);
        let mut large_cards =
            self.groups[..=node.largest_index].iter().rev().flat_map(CardGroup::iter_cards);
        let mut remaining = node.remaining;
        let mut depth = node.depth;
        if !mover_has_deadline {
            remaining -= small_cards.next()?;
            depth += 1;
        }
        while depth <= deadline {
            self.node_count += 1;
            let largest = large_cards.next()?;
            if remaining <= self.root.ending.terminal_margin(largest) {
                return None;
            }
            remaining -= largest + small_cards.next()?;
            depth += 2;
        }
        Some(!mover_has_deadline)
    }
}

/// Iterates over `indices` outwards from `split_index`, alternately downwards and upwards. The first
/// is `split_index - 1`.
#[inline]
fn order_picks(indices: Range<usize>, split_index: usize) -> impl Iterator<Item = usize> {
    let split_index = split_index.clamp(indices.start, indices.end);
    let mut lower_indices = indices.start..split_index;
    let mut upper_indices = split_index..indices.end;
    let mut is_lower_next = false;
    std::iter::from_fn(move || {
        is_lower_next = !is_lower_next;
        if is_lower_next {
            lower_indices.next_back().or_else(|| upper_indices.next())
        } else {
            upper_indices.next().or_else(|| lower_indices.next_back())
        }
    })
}
