//! `Solver::totals`, and the period of a game with reuse.

use caniwin::{Ending, Game, Outcome};
use caniwin_solve::{Error, Period, Solver};

use crate::minimax::{GameSpec, Minimax, draw_item};
use crate::support::{create_solvers, to_numbers};

#[test]
fn every_total_matches_minimax() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut solvers = create_solvers();
    for _ in 0..150 {
        let (mut spec, _) = GameSpec::draw_random(&mut rng, 8);
        spec.total = spec.total.min(90) + 3;
        let expected = Vec::from_iter((1..=spec.total).map(|total| {
            let spec = GameSpec { total, ..spec.clone() };
            let mut minimax = Minimax::new(&spec);
            (total, minimax.analyze_position(&[]).score.outcome, minimax.list_winning_picks(&[]))
        }));
        for solver in &mut solvers {
            let totals = solver.totals(&spec.to_game()).unwrap();
            let rows = totals.to_vec().unwrap().into_iter();
            let actual =
                rows.map(|row| (row.total, row.outcome as i32, to_numbers(row.winning_picks)));
            assert_eq!(Vec::from_iter(actual), expected, "{spec:?}");
            assert_eq!(totals.period().is_some(), spec.copies == 0);
        }
    }
}

fn create_reuse_game(numbers: &[i32], total: i32, ending: Ending) -> Game {
    Game::of(numbers, total).unwrap().with_reuse().with_ending(ending)
}

/// Returns whether each total below `total_count` is won with reuse, by a plain recurrence.
fn compute_wins(numbers: &[i32], ending: Ending, total_count: usize) -> Vec<bool> {
    let mut wins = vec![ending == Ending::Avoid];
    for total in 1..total_count {
        wins.push(numbers.iter().any(|&pick| match total.checked_sub(pick as usize) {
            Some(remaining) => !wins[remaining],
            None => ending == Ending::Reach,
        }));
    }
    wins
}

#[test]
fn period_is_the_smallest_in_plain_recurrence() {
    const TOTAL_COUNT: usize = 8000;
    let mut rng = fastrand::Rng::with_seed(4);
    let mut late_start_count = 0;
    for round in 0..400 {
        // Numbers of 64 and more lead to another word of the solver's bitset.
        let (max_number_count, max_number) = if round < 300 { (5, 23) } else { (2, 200) };
        let numbers =
            Vec::from_iter((0..rng.u32(1..=max_number_count)).map(|_| rng.i32(1..=max_number)));
        let ending = draw_item(&mut rng, Ending::ALL);
        let wins = compute_wins(&numbers, ending, TOTAL_COUNT);
        let is_period = |start: usize, length: usize| {
            wins[start..TOTAL_COUNT - length] == wins[start + length..]
        };
        let length = (1..2000).find(|&length| is_period(TOTAL_COUNT / 2, length)).unwrap();
        let start = (1..).find(|&start| is_period(start, length)).unwrap();
        late_start_count += i32::from(start > 1);

        let game = create_reuse_game(&numbers, i32::MAX, ending);
        let totals = Solver::new().totals(&game).unwrap();
        let expected_period = Period { start: start as i32, length: length as i32 };
        assert_eq!(totals.period(), Some(expected_period), "{game:?}");
        let expected_outcome = Outcome::win_if(wins[start + (i32::MAX as usize - start) % length]);
        assert_eq!(Solver::new().outcome(&game, &[]), Ok(expected_outcome), "{game:?}");
        assert_eq!(totals.to_vec(), Err(Error::TotalTooLarge(i32::MAX)));
    }
    assert!(late_start_count > 30);
}

#[test]
fn period_beyond_a_million_is_found() {
    const TOTAL_COUNT: usize = 9_000_000;
    let numbers = [28, 112, 337, 449];
    let wins = compute_wins(&numbers, Ending::Exact, TOTAL_COUNT);
    let game = create_reuse_game(&numbers, 3_000_000, Ending::Exact);
    assert!(!wins[3_000_000]);
    assert_eq!(Solver::new().outcome(&game, &[]), Ok(Outcome::Loss));

    let Period { start, length } = Solver::new().totals(&game).unwrap().period().unwrap();
    let [start, length] = [start as usize, length as usize];
    assert!((1_000_000..TOTAL_COUNT - 449).contains(&(start + length)), "{start} + {length}");
    assert!(wins[start..TOTAL_COUNT - length] == wins[start + length..]);
    assert!(start == 1 || wins[start - 1] != wins[start - 1 + length]);
}

#[test]
fn period_is_absent_if_memory_limit_ends_its_search() {
    let numbers = [191, 327, 518, 847];
    let wins = compute_wins(&numbers, Ending::Exact, 1_000_001);
    assert_eq!(wins.windows(847).filter(|window| wins.ends_with(window)).count(), 1);

    let game = create_reuse_game(&numbers, 600_000, Ending::Exact);
    let mut solver = Solver::new().with_memory(140_000);
    let totals = solver.totals(&game).unwrap();
    assert_eq!(totals.period(), None);
    assert!(
        totals.iter().map(|row| row.outcome == Outcome::Win).eq(wins[1..=600_000].iter().copied())
    );
    let error = solver.outcome(&game.with_total(2_000_000), &[]).unwrap_err();
    assert!(error.needed() > Some(140_000), "{error}");
}

#[test]
fn summary_states_period_or_runs() {
    let reuse = |numbers: &[i32], ending| create_reuse_game(numbers, 30, ending);
    for (game, expected) in [
        (
            reuse(&[1, 2, 3], Ending::Avoid),
            "The first player loses at every total that leaves 1 when divided by 4.",
        ),
        (
            reuse(&[1, 3, 8], Ending::Exact),
            "The first player loses at every total that leaves 0, 2, 4 or 6 when divided by 11.",
        ),
        (
            reuse(&[2, 4, 7], Ending::Exact),
            "The first player loses at 1, and from 4 on at every multiple of 3.",
        ),
        (
            Game::new(4, i32::MAX).unwrap(),
            "Up to 2147483647, the first player loses at 5, 9 and 10. From 11 on, nobody can reach the total: a draw.",
        ),
        (Game::new(4, 4).unwrap(), "Up to 4, the first player never loses."),
    ] {
        assert_eq!(Solver::new().totals(&game).unwrap().summary(), expected);
    }
}
