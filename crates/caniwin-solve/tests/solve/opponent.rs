//! The opponent and its levels.

use caniwin::{Game, Outcome, reach};
use caniwin_solve::{Level, Opponent, Solver};

use crate::minimax::{GameSpec, LOSS, Minimax};
use crate::support::create_solvers;

type Player<'a> = &'a dyn Fn(&[i32]) -> i32;

/// Plays `game` to its end, and returns whether `players[0]` wins.
fn does_first_player_win(game: &Game, players: [Player<'_>; 2]) -> bool {
    let mut picks = Vec::new();
    loop {
        match game.after(&picks).unwrap().result() {
            Some(result) => return (result == Outcome::Win) == (picks.len() % 2 == 0),
            None => picks.push(players[picks.len() % 2](&picks)),
        }
    }
}

fn create_computer(game: &Game, level: Level, seed: u64) -> impl Fn(&[i32]) -> i32 {
    move |picks| Solver::new().reply(game, picks, Opponent { level, seed }).unwrap().unwrap().get()
}

#[test]
fn perfect_level_wins_fastest_or_leaves_fewest_winning_replies() {
    let mut rng = fastrand::Rng::with_seed(11);
    for seed in 0..500 {
        let (spec, picks) = GameSpec::draw_random(&mut rng, if seed % 50 == 0 { 18 } else { 12 });
        let case = format!("{spec:?} after {picks:?}");
        let opponent = Opponent { level: Level::Perfect, seed };
        let replies = create_solvers()
            .map(|mut solver| solver.reply(&spec.to_game(), &picks, opponent).unwrap());
        assert!(replies.iter().all(|reply| *reply == replies[0]), "{case}: {replies:?}");

        let mut minimax = Minimax::new(&spec);
        let ranked_picks = minimax.analyze_position(&picks).ranked_picks;
        let Some(reply) = replies[0].map(i32::from) else {
            assert!(ranked_picks.is_empty(), "{case}");
            continue;
        };
        let (_, best_score) = ranked_picks[0];
        let &(_, reply_score) = ranked_picks.iter().find(|&&(pick, _)| pick == reply).unwrap();
        if best_score.outcome != LOSS || best_score.distance == 1 {
            assert_eq!(reply_score, best_score, "{case}");
            continue;
        }
        // Fewer winning replies rank first, and then slower losses.
        let mut get_rank = |pick, distance| {
            let reply_count = minimax.list_winning_picks(&[&picks[..], &[pick]].concat()).len();
            (reply_count, std::cmp::Reverse(distance))
        };
        let candidates = ranked_picks.iter().filter(|(_, score)| score.distance > 1);
        let best_rank = candidates.map(|&(pick, score)| get_rank(pick, score.distance)).min();
        assert_eq!(Some(get_rank(reply, reply_score.distance)), best_rank, "{case}");
    }
}

#[test]
fn largest_pick_strategy_rarely_beats_perfect_level() {
    for seed in 0..3 {
        let mut winnable_count = 0;
        let mut win_count = 0;
        for (m, total) in
            (10..=20).flat_map(|m| (3 * m..=reach(m) * 3 / 4).map(move |total| (m, total)))
        {
            if caniwin::can_i_win(m, total).unwrap() {
                let game = Game::new(m, total).unwrap();
                let pick_largest = |picks: &[i32]| (1..=m).rfind(|n| !picks.contains(n)).unwrap();
                winnable_count += 1;
                win_count += i32::from(does_first_player_win(
                    &game,
                    [&pick_largest, &create_computer(&game, Level::Perfect, seed)],
                ));
            }
        }
        assert!(
            winnable_count >= 415 && win_count <= 4,
            "won {win_count} of {winnable_count} games"
        );
    }
}

#[test]
fn each_level_beats_the_next_lower_level() {
    for levels in Level::ALL.windows(2) {
        let mut win_count = 0;
        for seed in 0..500 {
            let game = Game::new(10 + seed as i32 % 5, 25 + seed as i32 % 23).unwrap();
            let weak = create_computer(&game, levels[0], seed);
            let strong = create_computer(&game, levels[1], !seed);
            win_count += i32::from(does_first_player_win(&game, [&strong, &weak]));
            win_count += i32::from(!does_first_player_win(&game, [&weak, &strong]));
        }
        println!("{} won {win_count} of 1000 games against {}", levels[1], levels[0]);
        assert!(win_count > 550);
    }
}

#[test]
fn seed_breaks_ties_between_equal_picks() {
    let game = Game::new(6, 7).unwrap().with_reuse();
    let list_picks = |seeds: std::ops::Range<u64>| {
        Vec::from_iter(seeds.map(|seed| create_computer(&game, Level::Easy, seed)(&[])))
    };
    assert_eq!(list_picks(0..50), list_picks(0..50));
    assert!((1..=6).all(|pick| list_picks(0..50).contains(&pick)));
}

/// A seed repeats a game in every release. These are the picks of version 0.1.0, so a failure means
/// that the stream of fastrand has changed.
#[test]
fn seeded_picks_match_release_0_1_0() {
    let game = Game::new(20, 150).unwrap();
    for (level, seed, expected) in [
        (Level::Easy, 1, [14, 5, 12, 18, 6, 20, 8, 13]),
        (Level::Medium, u64::MAX, [7, 3, 11, 5, 15, 8, 14, 4]),
        (Level::Perfect, 464, [20, 10, 17, 3, 4, 16, 14, 6]),
    ] {
        let mut picks = Vec::new();
        while picks.len() < expected.len() {
            picks.push(create_computer(&game, level, seed)(&picks));
        }
        assert_eq!(picks, expected, "{level}");
    }
}
