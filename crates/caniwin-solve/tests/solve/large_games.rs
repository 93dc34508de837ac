//! Games whose full solve would not fit in memory.

use caniwin::{Ending, OPENINGS, Outcome, reach};
use caniwin_solve::{Method, Opponent, Solver};

use crate::support::{create_game, to_numbers};

const MEMORY_LIMIT: u64 = 32 << 20;

fn create_solver() -> Solver<'static> {
    Solver::new().with_memory(MEMORY_LIMIT)
}

#[test]
fn closed_forms_need_no_memory() {
    let mut solver = Solver::new().with_memory(0);
    assert_eq!(solver.outcome(&create_game(5000, 10_002), &[]), Ok(Outcome::Loss));
    assert_eq!(solver.outcome(&create_game(32, 33), &[]), Ok(Outcome::Loss));
    assert_eq!(solver.outcome(&create_game(900, 950), &[100]), Ok(Outcome::Win));
    assert_eq!(solver.analyze(&create_game(5000, 0), &[]).unwrap().outcome, Outcome::Win);

    let unreachable_total = create_game(999, 600_000).with_ending(Ending::Exact);
    let analysis = solver.analyze(&unreachable_total, &[]).unwrap();
    assert_eq!((analysis.outcome, analysis.distance), (Outcome::Win, Some(999)));

    // 169 is odd, so every other pick leaves a different free card that equals the rest.
    let analysis = solver.analyze(&create_game(182, 169).with_ending(Ending::Exact), &[]).unwrap();
    assert_eq!(to_numbers(analysis.line), [169]);
    assert!(analysis.picks[1..].iter().all(|pick| pick.distance == Some(2)));
}

/// A player who must pick with 1,001 remaining loses in two picks. With 2,002 remaining, the other
/// player answers x with 1,001 - x, and wins too.
#[test]
fn short_games_with_1000_cards_are_answered() {
    let game = create_game(1000, 1500);
    let analysis = create_solver().analyze(&game, &[]).unwrap();
    assert_eq!((analysis.outcome, analysis.distance), (Outcome::Win, Some(3)));
    assert_eq!(to_numbers(analysis.line), [499, 1, 1000]);
    assert_eq!(create_solver().reply(&game, &[], Opponent::default()).unwrap().unwrap().get(), 499);
    assert_eq!(create_solver().mistakes(&game, &[499, 1, 2]), Ok(vec![2]));
    assert_eq!(create_solver().winning_picks(&create_game(1000, 2002), &[]), Ok(vec![]));
}

/// With few cards up to the slack, either player can take those first, so that every card is picked.
#[test]
fn totals_near_the_sum_are_decided_by_parity() {
    for (m, slack, expected) in
        [(50, 1, Outcome::Loss), (200, 15, Outcome::Loss), (999, 20, Outcome::Win)]
    {
        let analysis = create_solver().analyze(&create_game(m, reach(m) - slack), &[]).unwrap();
        assert_eq!((analysis.outcome, analysis.distance), (expected, Some(m as u32)), "m = {m}");
    }
}

#[test]
fn merged_cards_match_table_of_openings() {
    for total in reach(32) - 22..=reach(32) {
        let winning_picks = create_solver().winning_picks(&create_game(32, total), &[]).unwrap();
        assert_eq!(Ok(!winning_picks.is_empty()), OPENINGS.can_i_win(32, total), "total = {total}");
    }
}

#[test]
fn search_matches_table_of_openings() {
    for m in [25, 31, 32] {
        for total in m..4 * m {
            let mut solver = create_solver().with_method(Method::Search);
            let outcome = solver.outcome(&create_game(m, total), &[]).unwrap();
            assert_eq!(Ok(outcome), OPENINGS.probe_opening(m, total), "m = {m}, total = {total}");
        }
    }
}

#[test]
fn search_matches_kernel_with_over_128_cards() {
    for &ending in Ending::ALL {
        let game =
            create_game(130, if ending == Ending::Reach { 200 } else { 75 }).with_ending(ending);
        let [search, kernel] = [Method::Search, Method::Kernel]
            .map(|method| Solver::new().with_method(method).analyze(&game, &[3]).unwrap());
        assert_eq!(search, kernel, "{ending}");
    }
}
