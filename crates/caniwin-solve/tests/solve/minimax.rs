//! A plain minimax. It is written from the text of the rules, and shares no code with the library.

use std::collections::HashMap;

use caniwin::{Analysis, Ending, Game};

pub const WIN: i32 = 1;
pub const DRAW: i32 = 0;
pub const LOSS: i32 = -1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// `WIN`, `DRAW` or `LOSS`.
    pub outcome: i32,
    /// 0 in a draw.
    pub distance: u32,
}

#[derive(Clone, Debug)]
pub struct GameSpec {
    pub numbers: Vec<i32>,
    /// 0 for reuse.
    pub copies: i32,
    pub total: i32,
    pub ending: Ending,
}

/// An analysis that uses none of the library's types.
#[derive(Debug, PartialEq)]
pub struct PlainAnalysis {
    pub score: Score,
    /// Best first.
    pub ranked_picks: Vec<(i32, Score)>,
    pub best_line: Vec<i32>,
}

impl From<Analysis> for PlainAnalysis {
    fn from(analysis: Analysis) -> Self {
        let to_score = |outcome, distance: Option<u32>| Score {
            outcome: outcome as i32,
            distance: distance.unwrap_or(0),
        };
        let ranked_picks = analysis.picks.iter();
        Self {
            score: to_score(analysis.outcome, analysis.distance),
            ranked_picks: ranked_picks
                .map(|ranked| (ranked.pick.get(), to_score(ranked.outcome, ranked.distance)))
                .collect(),
            best_line: analysis.line.iter().map(|pick| pick.get()).collect(),
        }
    }
}

/// Returns a random index. `Rng::usize` and `Rng::choice` would draw another on a 32-bit machine.
fn draw_index(rng: &mut fastrand::Rng, length: usize) -> usize {
    rng.u64(..length as u64) as usize
}

pub fn draw_item<T: Copy>(rng: &mut fastrand::Rng, items: &[T]) -> T {
    items[draw_index(rng, items.len())]
}

impl GameSpec {
    pub fn to_game(&self) -> Game {
        let game = Game::of(&self.numbers, self.total).unwrap().with_ending(self.ending);
        if self.copies == 0 { game.with_reuse() } else { game.with_copies(self.copies).unwrap() }
    }

    /// Returns a game of any kind with up to `max_card_count` cards, and some legal picks in it.
    pub fn draw_random(rng: &mut fastrand::Rng, max_card_count: usize) -> (Self, Vec<i32>) {
        let copies = draw_item(rng, &[0, 1, 1, 1, 1, 2, 3, 4]);
        let card_count = 1 + draw_index(rng, max_card_count);
        let number_count = (card_count / copies.max(1) as usize).max(1);
        let max_number = draw_item(rng, &[6, 30, 1000]);
        let numbers: Vec<i32> = if rng.bool() {
            (1..=number_count as i32).collect()
        } else {
            (0..number_count).map(|_| rng.i32(1..=max_number)).collect()
        };
        let sum = numbers.iter().sum::<i32>() * copies.max(1);
        let total = if rng.u8(..10) == 0 { sum + rng.i32(-1..=1) } else { rng.i32(-1..=sum + 2) };
        let spec = Self { numbers, copies, total, ending: draw_item(rng, Ending::ALL) };

        let minimax = Minimax::new(&spec);
        let mut picks = Vec::new();
        for _ in 0..draw_item(rng, &[0, 0, 1, 2, 5]) {
            let legal_picks = minimax.list_legal_picks(&minimax.replay_picks(&picks));
            if !legal_picks.is_empty() {
                picks.push(draw_item(rng, &legal_picks));
            }
        }
        (spec, picks)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    /// In ascending order.
    free_cards: Vec<i32>,
    remaining: i32,
}

pub struct Minimax<'a> {
    spec: &'a GameSpec,
    memo: HashMap<Node, Score>,
}

impl<'a> Minimax<'a> {
    pub fn new(spec: &'a GameSpec) -> Self {
        Self { spec, memo: HashMap::new() }
    }

    fn replay_picks(&self, picks: &[i32]) -> Node {
        let mut free_cards = self.spec.numbers.repeat(self.spec.copies.max(1) as usize);
        free_cards.sort();
        let opening = Node { free_cards, remaining: self.spec.total };
        picks.iter().fold(opening, |node, &pick| self.play_pick(&node, pick))
    }

    fn play_pick(&self, node: &Node, pick: i32) -> Node {
        let mut free_cards = node.free_cards.clone();
        if self.spec.copies > 0 {
            free_cards.remove(free_cards.binary_search(&pick).unwrap());
        }
        Node { free_cards, remaining: node.remaining - pick }
    }

    fn list_legal_picks(&self, node: &Node) -> Vec<i32> {
        let may_pass_total = self.spec.ending != Ending::Exact;
        let mut picks = node.free_cards.clone();
        picks.retain(|&pick| node.remaining > 0 && (may_pass_total || pick <= node.remaining));
        picks.dedup();
        picks
    }

    fn score_node(&mut self, node: &Node) -> Score {
        if let Some(&score) = self.memo.get(node) {
            return score;
        }
        let outcome_without_pick = match self.spec.ending {
            Ending::Exact => LOSS,
            _ if node.remaining > 0 => DRAW,
            Ending::Reach => LOSS,
            _ => WIN,
        };
        let score = match self.rank_picks(node).first() {
            Some(&(_, best_score)) => best_score,
            None => Score { outcome: outcome_without_pick, distance: 0 },
        };
        self.memo.insert(node.clone(), score);
        score
    }

    fn rank_picks(&mut self, node: &Node) -> Vec<(i32, Score)> {
        let mut ranked_picks = Vec::new();
        for pick in self.list_legal_picks(node) {
            let child = self.score_node(&self.play_pick(node, pick));
            let distance = if child.outcome == DRAW { 0 } else { child.distance + 1 };
            ranked_picks.push((pick, Score { outcome: -child.outcome, distance }));
        }
        ranked_picks
            .sort_by_key(|(_, score)| (-score.outcome, score.outcome * score.distance as i32));
        ranked_picks
    }

    pub fn analyze_position(&mut self, picks: &[i32]) -> PlainAnalysis {
        let mut node = self.replay_picks(picks);
        let score = if self.spec.total <= 0 && self.spec.ending == Ending::Reach {
            Score { outcome: WIN, distance: 0 }
        } else {
            self.score_node(&node)
        };
        let ranked_picks = self.rank_picks(&node);
        let mut best_line = Vec::new();
        for _ in 0..score.distance {
            let (best_pick, _) = self.rank_picks(&node)[0];
            best_line.push(best_pick);
            node = self.play_pick(&node, best_pick);
        }
        PlainAnalysis { score, ranked_picks, best_line }
    }

    pub fn list_winning_picks(&mut self, picks: &[i32]) -> Vec<i32> {
        let mut ranked_picks = self.rank_picks(&self.replay_picks(picks));
        ranked_picks.retain(|(_, score)| score.outcome == WIN);
        let mut winning_picks = Vec::from_iter(ranked_picks.into_iter().map(|(pick, _)| pick));
        winning_picks.sort();
        winning_picks
    }
}
