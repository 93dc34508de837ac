//! Outcomes and analyses of games of every kind, by every method.

use caniwin::{Ending, Game, OPENINGS, POSITIONS, reach};
use caniwin_solve::{Error, Method, Solver};

use crate::minimax::{GameSpec, Minimax, draw_item};
use crate::support::{assert_queries_match, create_game, create_solvers, to_numbers};

#[test]
fn random_games_match_minimax_by_every_method() {
    let mut rng = fastrand::Rng::with_seed(10);
    let mut solvers = create_solvers();
    for round in 0..2000 {
        let (spec, picks) = GameSpec::draw_random(&mut rng, if round % 40 == 0 { 18 } else { 13 });
        assert_queries_match(&mut solvers, &spec, &mut Minimax::new(&spec), &picks);
    }
}

#[test]
fn totals_near_the_sum_match_minimax_by_every_method() {
    let mut rng = fastrand::Rng::with_seed(28);
    let mut solvers = create_solvers();
    for _ in 0..600 {
        let (mut spec, _) = GameSpec::draw_random(&mut rng, 11);
        spec.copies = spec.copies.max(1);
        let slack = (draw_item(&mut rng, &spec.numbers) + rng.i32(-2..=1)).max(0);
        spec.total = spec.numbers.iter().sum::<i32>() * spec.copies - slack;
        let mut minimax = Minimax::new(&spec);
        let best_line = minimax.analyze_position(&[]).best_line;
        for pick_count in [0, best_line.len() / 2] {
            assert_queries_match(&mut solvers, &spec, &mut minimax, &best_line[..pick_count]);
        }
    }
}

#[test]
fn every_opening_to_20_matches_table_search() {
    for m in 1..=20 {
        for total in 0..=reach(m) + 1 {
            let expected = POSITIONS.analyze_game(m, total, &[]).unwrap();
            for mut solver in [Solver::new(), Solver::new().with_method(Method::Kernel)] {
                let actual = solver.analyze(&create_game(m, total), &[]).unwrap();
                assert_eq!(actual, expected, "m = {m}, total = {total}");
            }
        }
    }
}

#[test]
fn multithreaded_solve_matches_table_of_openings() {
    for total in (30..=reach(26)).step_by(7) {
        let winning_picks = Solver::new().winning_picks(&create_game(26, total), &[]).unwrap();
        assert_eq!(Ok(!winning_picks.is_empty()), OPENINGS.can_i_win(26, total), "total = {total}");
    }
}

#[test]
fn many_cards_with_few_positions_match_minimax() {
    let games = [
        (40, 1, 41),
        (36, 1, 48),
        (70, 1, 40),
        (13, 4, 31),
        (12, 2, 45),
        (2, 1000, 100),
        (3, 20, 90),
    ];
    for (m, copies, total) in games {
        for &ending in Ending::ALL {
            let spec = GameSpec { numbers: (1..=m).collect(), copies, total, ending };
            assert_queries_match(&mut create_solvers(), &spec, &mut Minimax::new(&spec), &[]);
        }
    }
}

#[test]
fn methods_agree_where_only_some_blocks_are_reachable() {
    let list = Vec::from_iter((0..34).map(|n| 300 + n * n % 97 * 7));
    let games = [
        Game::new(34, 110),
        Game::new(90, 150),
        Game::new(11, 70).and_then(|game| game.with_copies(3)),
        Game::of(&list, 2900),
    ];
    for (game, &ending) in games.into_iter().zip(Ending::ALL.iter().cycle().skip(2)) {
        let game = game.unwrap().with_ending(ending);
        let [planned, kernel, counts, search] =
            create_solvers().map(|mut solver| solver.analyze(&game, &[]).unwrap());
        assert_eq!([&planned, &kernel, &search], [&counts; 3], "{game:?}");
    }
}

/// Dudeney's The Canterbury Puzzles, 79, and Modern Puzzles, 207; NRICH's Got It; and the modulo rule.
#[test]
fn classic_games_match_published_answers() {
    let exact = |m, total| create_game(m, total).with_copies(4).unwrap().with_ending(Ending::Exact);
    let reuse = |m, total| create_game(m, total).with_reuse();
    for (game, expected) in [
        (exact(6, 31), vec![1, 2, 5]),
        (exact(4, 22), vec![1]),
        (reuse(3, 21).with_ending(Ending::Avoid), vec![]),
        (reuse(10, 100), vec![1]),
        (reuse(4, 23).with_ending(Ending::Exact), vec![3]),
        (reuse(10, 50).with_ending(Ending::Exact), vec![6]),
        (reuse(3, 31).with_ending(Ending::Avoid), vec![2]),
        (reuse(3, 2_147_483_644).with_ending(Ending::Exact), vec![]),
        (reuse(1000, i32::MAX), vec![i32::MAX % 1001]),
        (reuse(10, 1_000_000), vec![1_000_000 % 11]),
        (reuse(1000, 20_000), vec![20_000 % 1001]),
    ] {
        assert_eq!(
            to_numbers(Solver::new().winning_picks(&game, &[]).unwrap()),
            expected,
            "{game:?}"
        );
    }
}

#[test]
fn illegal_pick_returns_its_error() {
    use caniwin::Error::*;
    let game = Game::of(&[3, 1, 3, 8], 9).unwrap().with_ending(Ending::Exact);
    for (picks, error) in [
        (&[2][..], NotListed(2)),
        (&[-4], NotListed(-4)),
        (&[1, 1], Taken(1)),
        (&[3, 8], PassesTotal { pick: 8, remaining: 6 }),
        (&[8, 1, 3], GameOver(3)),
    ] {
        assert_eq!(Solver::new().analyze(&game, picks), Err(Error::Game(error)));
        assert!(error.is_illegal_pick());
    }
}
