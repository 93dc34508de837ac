//! Distances and labels, compared with an independent minimax.

mod common;

use caniwin::{
    DISTANCES, Error, ErrorKind, Kind, Label, OPENINGS, Outcome, POSITIONS, Pick, Pool, Position,
    ProbeError, Table,
};
use common::{Minimax, Node};

fn compute_expected_label(minimax: &mut Minimax, node: Node) -> Label {
    let (best_pick, value) = minimax.rank_picks(node)[0];
    Label {
        outcome: value.outcome,
        distance: Some(value.distance),
        best_pick: Some(Pick::new(best_pick).unwrap()),
        winning_picks: minimax.find_winning_picks(node),
    }
}

fn label_all(table: Table<&[u8]>, positions: &[Position]) -> Result<Vec<Label>, ProbeError> {
    let mut labels = vec![Label::default(); positions.len()];
    table.label_positions(positions, &mut labels)?;
    Ok(labels)
}

fn assert_lookups_match_minimax(minimax: &mut Minimax, nodes: &[Node]) {
    let positions: Vec<_> = nodes.iter().map(|node| node.to_position()).collect();
    let labels = label_all(DISTANCES, &positions).unwrap();
    for ((&node, position), label) in nodes.iter().zip(positions).zip(labels) {
        let expected = compute_expected_label(minimax, node);
        assert_eq!(label, expected, "{position:?}");
        assert_eq!(DISTANCES.probe(position), Ok(expected.outcome), "{position:?}");
        assert_eq!(DISTANCES.probe_distance(position), Ok(expected.distance), "{position:?}");
        assert_eq!(DISTANCES.best_pick(position), Ok(expected.best_pick), "{position:?}");
    }
}

#[test]
fn every_distance_and_label_to_14_matches_minimax() {
    let nodes: Vec<_> = (1..1 << 14).flat_map(Node::list_undecided).collect();
    assert_eq!(nodes.len(), 105 << 13);
    assert_lookups_match_minimax(&mut Minimax::default(), &nodes);
}

#[test]
fn random_distances_and_labels_to_20_match_minimax() {
    let mut rng = fastrand::Rng::with_seed(26);
    for _ in 0..100 {
        assert_lookups_match_minimax(&mut Minimax::default(), &[Node::sample(&mut rng, 20)]);
    }
}

#[test]
fn bulk_queries_match_single_queries_on_mixed_positions() {
    const COUNT: usize = 3001;
    let mut rng = fastrand::Rng::with_seed(27);
    let mut pool_masks: Vec<u64> = (0..COUNT).map(|_| rng.u64(..1 << 20)).collect();
    let mut remaining: Vec<i32> = (0..COUNT).map(|_| rng.i32(-5..150)).collect();
    // Trivial positions beyond the table, and a chunk in which every pool is full.
    pool_masks[700..703].fill(u64::MAX);
    remaining[700..703].copy_from_slice(&[64, i32::MIN, i32::MAX]);
    pool_masks[1000..1100].fill((1 << 20) - 1);
    remaining[1000..1100].fill(100);
    let positions: Vec<_> = (0..COUNT)
        .map(|index| Position::new(Pool::from_bits(pool_masks[index]), remaining[index]))
        .collect();

    let mut labels = vec![Label::default(); COUNT];
    DISTANCES.label_masks(&pool_masks, &remaining, &mut labels).unwrap();
    let mut outcomes = vec![Outcome::Draw; COUNT];
    DISTANCES.probe_many(&positions, &mut outcomes).unwrap();

    assert_eq!(label_all(DISTANCES, &positions).unwrap(), labels);
    for (index, &position) in positions.iter().enumerate() {
        let analysis = POSITIONS.analyze(position).unwrap();
        let expected = Label {
            outcome: analysis.outcome,
            distance: analysis.distance,
            best_pick: analysis.picks.first().map(|ranked| ranked.pick),
            winning_picks: POSITIONS.winning_picks(position).unwrap(),
        };
        assert_eq!(labels[index], expected, "{position:?}");
        assert_eq!(outcomes[index], expected.outcome, "{position:?}");
    }
}

#[test]
fn every_kind_of_table_labels_trivial_positions() {
    let positions = [0, 29, 466].map(|total| Position::opening(30, total).unwrap());
    let expected_labels = [
        Label { outcome: Outcome::Loss, distance: Some(0), ..Label::default() },
        Label {
            outcome: Outcome::Win,
            distance: Some(1),
            best_pick: Pick::new(29).ok(),
            winning_picks: Pool::of(&[29, 30]).unwrap(),
        },
        Label { best_pick: Pick::new(1).ok(), ..Label::default() },
    ];
    for table in [OPENINGS, POSITIONS, DISTANCES] {
        assert_eq!(label_all(table, &positions).unwrap(), expected_labels);
        let distances = positions.map(|position| table.probe_distance(position).unwrap());
        assert_eq!(distances, [Some(0), Some(1), None]);
    }
}

#[test]
fn other_kinds_of_table_reject_distance_queries() {
    let position = Position::opening(4, 6).unwrap();
    for table in [OPENINGS, POSITIONS] {
        let error = Error::DistancesRequired(table.kind());
        assert_eq!(error.kind(), ErrorKind::NotCovered);
        assert_eq!(table.probe_distance(position), Err(error));
        assert_eq!(label_all(table, &[position]), Err(ProbeError { index: 0, error }));
        assert_eq!(table.read_distance_entries(0, 0, &mut [0]), Err(error));
    }
}

#[test]
fn labelling_stops_at_first_uncovered_position() {
    let mut positions = [Position::opening(4, 6).unwrap(); 50];
    positions[37] = Position::opening(21, 50).unwrap();
    let mut labels = [Label::default(); 50];

    let error = Error::NotCovered { m: 21, kind: Kind::Distances, max: 20 };
    assert_eq!(DISTANCES.probe_distance(positions[37]), Err(error));
    let result = DISTANCES.label_positions(&positions, &mut labels);
    assert_eq!(result, Err(ProbeError { index: 37, error }));
    assert!(labels[..37].iter().all(|label| label.distance == Some(3)));
}

#[test]
fn labelling_rejects_slices_of_unequal_length() {
    let expected = Err(ProbeError { index: 1, error: Error::UnequalLengths });
    let mut labels = [Label::default(); 2];
    assert_eq!(DISTANCES.label_masks(&[1, 3], &[1], &mut labels), expected);
    assert_eq!(DISTANCES.label_masks(&[1], &[1], &mut labels), expected);
    assert_eq!(
        DISTANCES.label_positions(&[Position::opening(1, 1).unwrap()], &mut labels),
        expected
    );
}

#[test]
fn entry_scan_matches_probe_distance_at_any_alignment() {
    let mut rng = fastrand::Rng::with_seed(28);
    for _ in 0..500 {
        let mut entries = vec![u8::MAX; rng.usize(..100)];
        let first_mask = rng.u32(..(1 << 20) - 100);
        let slack = rng.i32(0..100);
        DISTANCES.read_distance_entries(first_mask, slack as u32, &mut entries).unwrap();
        for (pool_mask, entry) in (first_mask..).zip(entries) {
            let pool = Pool::from_bits(pool_mask.into());
            let distance = DISTANCES.probe_distance(Position::new(pool, pool.sum() - slack));
            // The entry is 0 both at distance 1 and where the total is already reached.
            assert_eq!(u32::from(entry), distance.unwrap().unwrap().saturating_sub(1));
        }
    }
}
