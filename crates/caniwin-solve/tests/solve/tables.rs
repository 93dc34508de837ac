//! Lookups in a table of distances.

use caniwin::{DISTANCES, Ending, reach};
use caniwin_solve::{Level, Method, Opponent, Solver};

use crate::minimax::{GameSpec, Minimax};
use crate::support::{assert_queries_match, create_game};

/// Returns a solver that fails the test if it solves anything.
fn create_lookup_solver() -> Solver<'static> {
    Solver::new().with_table(DISTANCES).with_progress(|_| panic!("a solve started"))
}

#[test]
fn table_of_distances_matches_minimax_without_solving() {
    let mut rng = fastrand::Rng::with_seed(26);
    let mut solvers = [create_lookup_solver()];
    for _ in 0..300 {
        let numbers = Vec::from_iter((1..=20).filter(|&number| number == 7 || rng.u8(..5) < 2));
        let total = rng.i32(-1..=numbers.iter().sum::<i32>() + 1);
        let spec = GameSpec { numbers, copies: 1, total, ending: Ending::Reach };
        let mut minimax = Minimax::new(&spec);
        let best_line = minimax.analyze_position(&[]).best_line;
        let picks = &best_line[..rng.usize(..=best_line.len())];
        assert_queries_match(&mut solvers, &spec, &mut minimax, picks);
    }
}

#[test]
fn opponent_makes_equal_picks_by_lookup_and_by_solving() {
    let mut rng = fastrand::Rng::with_seed(27);
    let mut lookup_solver = create_lookup_solver();
    let mut kernel_solver = Solver::new().with_method(Method::Kernel);
    for seed in 0..100 {
        let m = rng.i32(1..=20);
        let game = create_game(m, rng.i32(0..=reach(m) + 1));
        let opponent = Opponent { level: Level::Hard, seed };
        let mut picks = Vec::new();
        loop {
            let reply = lookup_solver.reply(&game, &picks, opponent).unwrap();
            assert_eq!(
                kernel_solver.reply(&game, &picks, opponent),
                Ok(reply),
                "{game:?} {picks:?}"
            );
            let Some(pick) = reply else { break };
            picks.push(pick.get());
        }
    }
}
