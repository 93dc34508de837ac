//! Scores picks with the kernel, which computes only wins and losses.
//!
//! A distance follows from outcomes under deadlines: a player wins within `n` picks if and only if
//! they also win the game that their opponent wins by surviving `n` picks. `docs/game.md` has the
//! proof. Each deadline is one *plane*, which is solved when a query first needs it. Only the results
//! for the positions one or two picks from a plane's origin are kept.

use std::iter;

use caniwin::evaluation::{DistanceBounds, Score};
use caniwin::{Ending, Outcome, Pick};
use caniwin_kernel::{Deck, Level, Plane, PoolAddress, Size, Sweep, Threads};

use crate::context::SolveContext;
use crate::error::{Error, SIZE_OVERFLOW};
use crate::position::ReducedPosition;

/// With fewer blocks, a layer is solved before a second thread has woken.
const MIN_BLOCKS_FOR_THREADS: u64 = 400;

/// A plane's deadline, as in [`Plane::cutoff_card_count`].
type Cutoff = Option<u32>;

/// The picks that lead from an origin to a nearby position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PickPath {
    larger: i32,
    /// `None` for a single pick. Pairs are kept only for the plane with no deadline, where they give
    /// the winning replies to each pick.
    smaller: Option<i32>,
}

/// The kept results of one plane.
#[derive(Clone)]
struct SolvedPlane {
    cutoff: Cutoff,
    /// The paths that lead to a lost position, sorted.
    losing_paths: Box<[PickPath]>,
}

/// A position from which planes have been solved.
#[derive(Clone)]
struct Origin {
    /// In ascending order.
    cards: Vec<i32>,
    planes: Vec<SolvedPlane>,
}

impl Origin {
    /// Returns the path to the position with `cards`, if the plane with `cutoff` keeps its result.
    fn find_path(&self, cards: &[i32], cutoff: Cutoff) -> Option<PickPath> {
        let pick_count = self.cards.len().checked_sub(cards.len())?;
        if pick_count != 1 && (pick_count != 2 || cutoff.is_some()) {
            return None;
        }
        let mut unmatched_cards = cards.iter().peekable();
        let mut picks = self.cards.iter().filter(|card| unmatched_cards.next_if_eq(card).is_none());
        match (pick_count, *picks.next()?, picks.next(), picks.next()) {
            (1, pick, None, _) => Some(PickPath { larger: pick, smaller: None }),
            (2, first, Some(&second), None) => {
                Some(PickPath { larger: second, smaller: Some(first) })
            }
            _ => None,
        }
    }

    /// Returns whether the position with `cards` is lost under `cutoff`; `None` if that is not kept.
    fn look_up_loss(&self, cards: &[i32], cutoff: Cutoff) -> Option<bool> {
        let plane = self.planes.iter().find(|plane| plane.cutoff == cutoff)?;
        Some(plane.losing_paths.binary_search(&self.find_path(cards, cutoff)?).is_ok())
    }

    /// Lists the paths whose results the plane with `cutoff` keeps, in ascending order, with their
    /// addresses in `deck`. A path that has no address leads to a terminal position, and is omitted.
    fn list_paths(&self, deck: &Deck, cutoff: Cutoff) -> Vec<(PickPath, PoolAddress)> {
        let numbers = || self.cards.chunk_by(i32::eq).map(|equal_cards| equal_cards[0]);
        let mut paths = Vec::new();
        for number in numbers() {
            let Some(address) = deck.place(&[number]) else { continue };
            paths.push((PickPath { larger: number, smaller: None }, address));
            if cutoff.is_some() {
                continue;
            }
            for smaller in numbers().take_while(|&smaller| smaller <= number) {
                if let Some(address) = deck.place(&[smaller, number]) {
                    paths.push((PickPath { larger: number, smaller: Some(smaller) }, address));
                }
            }
        }
        paths
    }

    fn memory_usage(&self) -> u64 {
        let get_plane_bytes =
            |plane: &SolvedPlane| size_of::<SolvedPlane>() + size_of_val(&plane.losing_paths[..]);
        let plane_bytes: usize = self.planes.iter().map(get_plane_bytes).sum();
        (size_of::<Self>() + size_of_val(&self.cards[..]) + plane_bytes) as u64
    }
}

/// The position after a pick.
struct Child<'a> {
    parent: &'a ReducedPosition,
    /// In ascending order.
    cards: Vec<i32>,
    /// The bounds on its distance, if it is won.
    win_bounds: DistanceBounds,
    /// The bounds on its distance, if it is lost.
    loss_bounds: DistanceBounds,
}

impl<'a> Child<'a> {
    fn new(parent: &'a ReducedPosition, pick: Pick) -> Self {
        let number = parent.reduce_pick(pick);
        let mut cards = parent.collect_cards();
        cards.remove(cards.partition_point(|&card| card < number));
        let compute_bounds = |is_won| {
            let remaining = parent.remaining - number;
            let cards = cards.iter().copied();
            DistanceBounds::new(parent.ending, cards, remaining, is_won)
        };
        Self { parent, win_bounds: compute_bounds(true), loss_bounds: compute_bounds(false), cards }
    }

    /// Iterates over the distances within either pair of bounds, in ascending order.
    fn iter_possible_distances(&self) -> impl DoubleEndedIterator<Item = i32> {
        let min_distance = self.win_bounds.min.min(self.loss_bounds.min);
        let max_distance = self.win_bounds.max.max(self.loss_bounds.max);
        (min_distance..=max_distance).filter(|&distance| {
            let is_won = is_winning_distance(self.parent.ending, distance);
            let bounds = if is_won { self.win_bounds } else { self.loss_bounds };
            (bounds.min..=bounds.max).contains(&distance)
        })
    }
}

/// Returns whether a position that has `distance` is won by the player to move.
fn is_winning_distance(ending: Ending, distance: i32) -> bool {
    (distance - ending.terminal_distance()) % 2 == 0
}

/// What the kernel needs in order to solve planes from the newest origin.
struct Workspace {
    deck: Deck,
    size: Size,
    sweep: Sweep,
}

/// The planes that queries on one root have needed.
pub struct KernelBackend {
    pub root: ReducedPosition,
    /// Oldest first. All have the slack and the ending of `root`.
    origins: Vec<Origin>,
    /// Exists only during a query.
    workspace: Option<Box<Workspace>>,
    /// Exists only during a query.
    threads: Option<Threads>,
}

impl KernelBackend {
    /// Creates a backend that starts with the results of `previous` that can apply to `root`.
    pub fn new(root: &ReducedPosition, previous: Option<&Self>) -> Self {
        let mut origins = Vec::new();
        if let Some(previous) = previous
            && previous.root.count_picks_to(root).is_some()
        {
            // An origin that is two or more picks before `root` has no result for its children.
            let is_useful = |origin: &&Origin| origin.cards.len() as i32 <= root.card_count + 1;
            origins.extend(previous.origins.iter().filter(is_useful).cloned());
        }
        Self { root: root.clone(), origins, workspace: None, threads: None }
    }

    pub fn memory_usage(&self) -> u64 {
        self.origins.iter().map(Origin::memory_usage).sum()
    }

    /// Stops the threads and frees the working memory. The sweep is moved to `spare_sweep`.
    pub fn release_workspace(&mut self, spare_sweep: &mut Option<Sweep>) {
        self.threads = None;
        if let Some(workspace) = self.workspace.take() {
            *spare_sweep = Some(workspace.sweep);
        }
    }

    /// Returns the score of a legal `pick` in `position`, which is the root or a descendant.
    pub fn score_pick(
        &mut self,
        position: &ReducedPosition,
        pick: Pick,
        context: &mut SolveContext<'_>,
    ) -> Result<Score, Error> {
        let child = Child::new(position, pick);
        let mut candidates = child.iter_possible_distances();
        // Short deadlines are tested first, because they leave the kernel the fewest pools. The
        // longest candidate needs no test.
        let mut distance = candidates.next_back().unwrap_or(0);
        for candidate in candidates {
            if self.is_decided_within(&child, candidate, context)? {
                distance = candidate;
                break;
            }
        }
        let outcome = Outcome::win_if(is_winning_distance(position.ending, distance));
        Ok(Score::new(outcome, distance).negate_and_add_ply())
    }

    /// Returns whether [`score_pick`](Self::score_pick) is at least `threshold`. It solves at most
    /// one plane.
    pub fn score_is_at_least(
        &mut self,
        position: &ReducedPosition,
        pick: Pick,
        threshold: Score,
        context: &mut SolveContext<'_>,
    ) -> Result<bool, Error> {
        // To reach a winning threshold, the child must be lost within `limit` picks. To reach a
        // losing threshold, it must not be won within `limit` picks.
        let needs_win = threshold.outcome() == Outcome::Win;
        let mut limit = threshold.distance() - if needs_win { 1 } else { 2 };
        if is_winning_distance(position.ending, limit) == needs_win {
            limit -= 1;
        }
        Ok(self.is_decided_within(&Child::new(position, pick), limit, context)? == needs_win)
    }

    /// Returns whether `child` ends in a forced win within `limit` picks. The parity of `limit`
    /// selects the winner.
    fn is_decided_within(
        &mut self,
        child: &Child<'_>,
        limit: i32,
        context: &mut SolveContext<'_>,
    ) -> Result<bool, Error> {
        let ending = self.root.ending;
        let mover_is_winner = is_winning_distance(ending, limit);
        let (bounds, opposite_bounds) = if mover_is_winner {
            (child.win_bounds, child.loss_bounds)
        } else {
            (child.loss_bounds, child.win_bounds)
        };
        let cutoff = if limit.min(bounds.max) < bounds.min {
            return Ok(false);
        } else if limit < bounds.max {
            let picks_to_terminal = limit - ending.terminal_distance();
            u32::try_from(child.cards.len() as i32 - picks_to_terminal - 1).ok()
        } else if opposite_bounds.min > opposite_bounds.max {
            // The bounds leave no distance for the opposite outcome.
            return Ok(true);
        } else {
            None
        };

        let mut newest_first = self.origins.iter().rev();
        let is_lost =
            match newest_first.find_map(|origin| origin.look_up_loss(&child.cards, cutoff)) {
                Some(is_lost) => is_lost,
                None => self.solve_plane(child, cutoff, context)?,
            };
        Ok(is_lost != mover_is_winner)
    }

    /// Solves a plane with `cutoff` that includes `child`, and returns whether `child` is lost in it.
    fn solve_plane(
        &mut self,
        child: &Child<'_>,
        cutoff: Cutoff,
        context: &mut SolveContext<'_>,
    ) -> Result<bool, Error> {
        let includes_child = |origin: &Origin| origin.find_path(&child.cards, cutoff).is_some();
        if !self.origins.last().is_some_and(includes_child)
            && let Some(workspace) = self.workspace.take()
        {
            context.cache.spare_sweep = Some(workspace.sweep);
        }
        let workspace = match &mut self.workspace {
            Some(workspace) => workspace,
            None => {
                let cards = child.parent.collect_cards();
                let workspace = create_workspace(child.parent, &cards, context)?;
                self.origins.push(Origin { cards, planes: Vec::new() });
                self.workspace.insert(Box::new(workspace))
            }
        };
        let block_count = workspace.size.block_count();
        let threads = match block_count {
            ..MIN_BLOCKS_FOR_THREADS => &Threads::One,
            _ => self.threads.get_or_insert_with(Threads::all),
        };

        let newest_index = self.origins.len() - 1;
        let origin = &mut self.origins[newest_index];
        let paths = origin.list_paths(&workspace.deck, cutoff);
        let plane = Plane { slack: self.root.slack, cutoff_card_count: cutoff };
        let mut losses = vec![false; paths.len()];
        context.progress.expect_work(block_count);
        workspace.sweep.run(&workspace.deck, &[plane], threads, |layer| {
            for (is_lost, &(_, address)) in losses.iter_mut().zip(&paths) {
                *is_lost |= layer.lost(address, 0) == Some(true);
            }
            context.progress.report_work(layer.block_count as u64)
        })?;
        let losing_paths = iter::zip(paths, losses)
            .filter_map(|((path, _), is_lost)| is_lost.then_some(path))
            .collect();
        origin.planes.push(SolvedPlane { cutoff, losing_paths });
        Ok(origin.look_up_loss(&child.cards, cutoff) == Some(true))
    }
}

/// Allocates the memory to solve planes from `position`, whose free cards are `cards`.
fn create_workspace(
    position: &ReducedPosition,
    cards: &[i32],
    context: &mut SolveContext<'_>,
) -> Result<Workspace, Error> {
    let size = Size::of(cards, position.ending, position.remaining).ok_or(SIZE_OVERFLOW)?;
    // A spare sweep that is too small is freed before the new one is allocated.
    let sweep =
        match context.cache.spare_sweep.take().filter(|sweep| sweep.has_capacity_for(size, 1)) {
            Some(sweep) => sweep,
            None => {
                let required_bytes = size.required_bytes(1);
                context.reserve_memory(required_bytes)?;
                (context.notify_allocation)(required_bytes);
                Sweep::new(size, 1, Level::new())
                    .ok_or(Error::TooLarge { needed: required_bytes, available: None })?
            }
        };
    Ok(Workspace { deck: Deck::new(cards, position.ending, position.remaining), size, sweep })
}
