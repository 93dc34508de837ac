//! Helpers that several test modules share.

use caniwin::{Game, Pick};
use caniwin_solve::{Method, Solver};

use crate::minimax::{GameSpec, Minimax, PlainAnalysis};

pub fn create_game(m: i32, total: i32) -> Game {
    Game::new(m, total).unwrap()
}

pub fn to_numbers(picks: Vec<Pick>) -> Vec<i32> {
    picks.into_iter().map(Pick::get).collect()
}

/// Returns a solver that plans its method, and one that is forced to each method.
pub fn create_solvers() -> [Solver<'static>; 4] {
    let force = |method| Solver::new().with_method(method);
    [Solver::new(), force(Method::Kernel), force(Method::Counts), force(Method::Search)]
}

/// Compares every query of every solver with `minimax`, in the position after `picks`.
pub fn assert_queries_match(
    solvers: &mut [Solver<'_>],
    spec: &GameSpec,
    minimax: &mut Minimax,
    picks: &[i32],
) {
    let game = spec.to_game();
    let expected = minimax.analyze_position(picks);
    let best_pick = expected.ranked_picks.first().map(|&(pick, _)| pick);
    let winning_picks = minimax.list_winning_picks(picks);
    let legal_picks = Vec::from_iter(expected.ranked_picks.iter().map(|&(pick, _)| pick));
    let winning_replies = Vec::from_iter(
        legal_picks.iter().map(|&pick| minimax.list_winning_picks(&[picks, &[pick]].concat())),
    );
    let legal_picks = Vec::from_iter(legal_picks.into_iter().map(|pick| Pick::new(pick).unwrap()));
    let is_blunder = |&index: &usize| {
        let winning_picks = minimax.list_winning_picks(&picks[..index]);
        !winning_picks.is_empty() && !winning_picks.contains(&picks[index])
    };
    let blunder_indices = Vec::from_iter((0..picks.len()).filter(is_blunder));

    for (index, solver) in solvers.iter_mut().enumerate() {
        let case = format!("solver {index}: {spec:?} after {picks:?}");
        assert_eq!(solver.outcome(&game, picks).unwrap() as i32, expected.score.outcome, "{case}");
        assert_eq!(solver.best_pick(&game, picks).unwrap().map(Pick::get), best_pick, "{case}");
        assert_eq!(PlainAnalysis::from(solver.analyze(&game, picks).unwrap()), expected, "{case}");
        assert_eq!(
            to_numbers(solver.winning_picks(&game, picks).unwrap()),
            winning_picks,
            "{case}"
        );
        let replies = solver.winning_replies(&game, picks, &legal_picks).unwrap();
        assert_eq!(Vec::from_iter(replies.into_iter().map(to_numbers)), winning_replies, "{case}");
        assert_eq!(solver.mistakes(&game, picks).unwrap(), blunder_indices, "{case}");
    }
}
