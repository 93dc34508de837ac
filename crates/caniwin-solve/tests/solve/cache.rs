//! What a solver caches between queries.

use std::cell::Cell;
use std::ops::ControlFlow;

use caniwin::{Ending, Game};
use caniwin_solve::Solver;

use crate::minimax::{GameSpec, Minimax, draw_item};
use crate::support::{assert_queries_match, create_game, create_solvers};

/// Makes `solver` count its progress reports. A query that solves anything reports at least once.
fn count_reports<'a>(solver: Solver<'a>, report_count: &'a Cell<u32>) -> Solver<'a> {
    solver.with_progress(|_| {
        report_count.update(|count| count + 1);
        ControlFlow::Continue(())
    })
}

fn create_multiset_game(total: i32) -> Game {
    create_game(3, total).with_copies(150).unwrap()
}

#[test]
fn cached_results_apply_only_to_their_own_game() {
    let mut rng = fastrand::Rng::with_seed(19);
    let mut solvers = create_solvers();
    for _ in 0..60 {
        // Consecutive games differ in one parameter, and their positions come in random order.
        let (mut spec, _) = GameSpec::draw_random(&mut rng, 10);
        for _ in 0..8 {
            match rng.u8(..4) {
                0 => spec.total += rng.i32(-2..=2),
                1 => spec.ending = draw_item(&mut rng, Ending::ALL),
                2 => spec.copies = rng.i32(0..=spec.copies.max(1)),
                _ => spec.numbers[0] = rng.i32(1..9),
            }
            let mut minimax = Minimax::new(&spec);
            let best_line = minimax.analyze_position(&[]).best_line;
            for _ in 0..3 {
                let picks = &best_line[..rng.usize(..=best_line.len().min(9))];
                assert_queries_match(&mut solvers, &spec, &mut minimax, picks);
            }
        }
    }
}

#[test]
fn shared_cache_is_kept_until_forget() {
    let report_count = Cell::new(0);
    let create_solver = || count_reports(Solver::shared(), &report_count);
    for game in
        [create_game(24, 183), create_multiset_game(500), create_game(9, 90_000).with_reuse()]
    {
        let analysis = create_solver().analyze(&game, &[]).unwrap();
        assert!(report_count.take() > 0, "{game:?}");

        assert_eq!(create_solver().analyze(&game, &[]).unwrap(), analysis);
        assert_eq!(create_solver().best_pick(&game, &[]).unwrap(), Some(analysis.line[0]));
        assert_eq!(report_count.take(), 0, "{game:?}");

        caniwin_solve::forget();
        assert_eq!(create_solver().analyze(&game, &[]).unwrap(), analysis);
        assert!(report_count.take() > 0, "{game:?}");
    }
}

#[test]
fn interleaved_queries_are_solved_once() {
    let mut queries = vec![
        (create_multiset_game(500), vec![1]),
        (create_multiset_game(500), vec![2]),
        (create_multiset_game(450), vec![]),
        (create_game(9, 90_000).with_reuse(), vec![]),
        (create_game(8, 90_000).with_reuse(), vec![]),
        (create_game(99, 250), vec![]),
    ];
    queries.extend((100..140).map(|total| (create_game(22, total), vec![total % 21 + 1])));

    let report_count = Cell::new(0);
    let mut solver = count_reports(Solver::new(), &report_count);
    let mut run_queries =
        || Vec::from_iter(queries.iter().map(|(game, picks)| solver.analyze(game, picks).unwrap()));
    let first_analyses = run_queries();
    assert!(report_count.take() >= 45);
    assert_eq!(run_queries(), first_analyses);
    assert_eq!(report_count.take(), 0);
}

#[test]
fn multiset_solve_answers_later_positions_after_another_game() {
    let report_count = Cell::new(0);
    let mut solver = count_reports(Solver::new(), &report_count);
    let games = [create_multiset_game(500), create_multiset_game(450)];
    for game in &games {
        solver.outcome(game, &[]).unwrap();
    }
    assert!(report_count.take() > 0);
    for game in &games {
        solver.analyze(game, &[1, 3, 3]).unwrap();
    }
    assert_eq!(report_count.take(), 0);
}

#[test]
fn cache_evicts_oldest_game_at_memory_limit() {
    const MEMORY_LIMIT: u64 = 20 << 20;
    let report_count = Cell::new(0);
    let mut solver = count_reports(Solver::new().with_memory(MEMORY_LIMIT), &report_count);
    // Each game takes about 8 MiB, so two fit.
    let mut is_solved_again = |total| {
        solver.outcome(&create_multiset_game(total), &[]).unwrap();
        report_count.take() > 0
    };
    let allocations = allocation_counter::measure(|| {
        let results = [500, 501, 500, 502, 500, 501].map(&mut is_solved_again);
        assert_eq!(results, [true, true, false, true, false, true]);
    });
    assert!(allocations.bytes_max <= MEMORY_LIMIT, "{allocations:?}");
}
