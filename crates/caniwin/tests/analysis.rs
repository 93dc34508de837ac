//! Perfect play on the tables of positions and of distances, compared with an independent minimax.

mod common;

use caniwin::{
    DISTANCES, Error, Kind, OPENINGS, Outcome, POSITIONS, Pick, Position, RankedPick, Table,
};
use common::{Minimax, Node};

const TABLES: [Table<&[u8]>; 2] = [POSITIONS, DISTANCES];

fn make_pick(number: i32) -> Pick {
    Pick::new(number).unwrap()
}

fn assert_analysis_matches_minimax(minimax: &mut Minimax, node: Node) {
    let expected_value = minimax.evaluate(node);
    let expected_picks: Vec<_> = minimax
        .rank_picks(node)
        .into_iter()
        .map(|(pick, value)| RankedPick {
            pick: make_pick(pick),
            outcome: value.outcome,
            distance: Some(value.distance),
        })
        .collect();
    let mut expected_line = Vec::new();
    let mut line_end = node;
    while line_end.remaining > 0 {
        let (best_pick, _) = minimax.rank_picks(line_end)[0];
        expected_line.push(make_pick(best_pick));
        line_end = line_end.play(best_pick);
    }

    let position = node.to_position();
    for table in TABLES {
        let analysis = table.analyze(position).unwrap();
        assert_eq!(analysis.outcome, expected_value.outcome, "{table:?} {position:?}");
        assert_eq!(analysis.distance, Some(expected_value.distance), "{table:?} {position:?}");
        assert_eq!(analysis.picks, expected_picks, "{table:?} {position:?}");
        assert_eq!(analysis.line, expected_line, "{table:?} {position:?}");
        assert_eq!(table.best_pick(position), Ok(Some(expected_picks[0].pick)));
        assert_eq!(table.winning_picks(position), Ok(minimax.find_winning_picks(node)));
    }
}

#[test]
fn analysis_matches_minimax_for_all_pools_to_9_and_openings_to_13() {
    let mut minimax = Minimax::default();
    let opening_masks = (10..=13).map(|m| (1 << m) - 1);
    for node in (1..1 << 9).chain(opening_masks).flat_map(Node::list_undecided) {
        assert_analysis_matches_minimax(&mut minimax, node);
    }
}

#[test]
fn analysis_matches_minimax_for_random_positions_to_20() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..150 {
        assert_analysis_matches_minimax(&mut Minimax::default(), Node::sample(&mut rng, 20));
    }
}

#[test]
fn lookup_and_search_give_equal_analyses_of_every_opening_to_20() {
    for (m, total) in caniwin::cases(20) {
        let searched = POSITIONS.analyze_game(m, total, &[]).unwrap();
        assert_eq!(DISTANCES.analyze_game(m, total, &[]), Ok(searched), "m = {m}, total = {total}");
    }
}

#[test]
fn sound_pick_prefers_finishing_then_winning_then_fewest_winning_replies() {
    let mut minimax = Minimax::default();
    for node in (1..1 << 9).flat_map(Node::list_undecided) {
        let picks = minimax.rank_picks(node).into_iter().map(|(pick, _)| pick);
        // A winning pick leaves no winning reply, and `None` sorts before every count.
        let expected = picks.min_by_key(|&pick| {
            let is_finishing = pick >= node.remaining;
            let reply_count =
                (!is_finishing).then(|| minimax.find_winning_picks(node.play(pick)).len());
            (reply_count, pick)
        });
        for table in TABLES {
            assert_eq!(table.sound_pick(node.to_position()), Ok(expected.map(make_pick)));
        }
    }
}

#[test]
fn draw_has_no_distance_and_no_line() {
    let make_drawn_pick =
        |number| RankedPick { pick: make_pick(number), outcome: Outcome::Draw, distance: None };
    for table in TABLES {
        let analysis = table.analyze_game(3, 7, &[2]).unwrap();
        assert_eq!(analysis.outcome, Outcome::Draw);
        assert_eq!(analysis.distance, None);
        assert_eq!(analysis.line, []);
        assert_eq!(analysis.picks, [1, 3].map(make_drawn_pick));
        assert_eq!(table.best_pick(Position::opening(3, 7).unwrap()), Ok(Some(make_pick(1))));
    }
}

#[test]
fn finished_game_has_no_picks() {
    let games: [(i32, &[i32], Outcome, Option<u32>); 4] = [
        (5, &[5], Outcome::Loss, Some(0)),
        (0, &[], Outcome::Win, Some(0)),
        (-3, &[], Outcome::Win, Some(0)),
        (16, &[1, 2, 3, 4, 5], Outcome::Draw, None),
    ];
    for table in TABLES {
        for (total, picks, expected_outcome, expected_distance) in games {
            let analysis = table.analyze_game(5, total, picks).unwrap();
            assert_eq!(analysis.outcome, expected_outcome);
            assert_eq!(analysis.distance, expected_distance);
            assert!(analysis.picks.is_empty() && analysis.line.is_empty());

            let position = Position::after(5, total, picks).unwrap();
            assert_eq!(table.analyze(position).unwrap().distance, expected_distance);
            assert_eq!(table.best_pick(position), Ok(None));
            assert_eq!(table.sound_pick(position), Ok(None));
        }
    }
}

#[test]
fn win_in_one_pick_is_analysed_beyond_table_coverage() {
    for table in [OPENINGS, POSITIONS, DISTANCES] {
        let analysis = table.analyze_game(64, 63, &[]).unwrap();
        assert_eq!(analysis.distance, Some(1));
        assert_eq!(analysis.line, [make_pick(63)]);
        assert_eq!(analysis.picks.iter().filter(|pick| pick.distance == Some(2)).count(), 62);
        assert_eq!(table.best_pick(Position::opening(64, 63).unwrap()), Ok(Some(make_pick(63))));
    }
}

#[test]
fn non_trivial_position_beyond_table_coverage_is_an_error() {
    let position = Position::opening(21, 22).unwrap();
    for (table, expected) in [
        (OPENINGS, Error::OpeningsOnly),
        (POSITIONS, Error::NotCovered { m: 21, kind: Kind::Positions, max: 20 }),
        (DISTANCES, Error::NotCovered { m: 21, kind: Kind::Distances, max: 20 }),
    ] {
        assert_eq!(table.analyze(position), Err(expected));
        assert_eq!(table.best_pick(position), Err(expected));
    }
}
