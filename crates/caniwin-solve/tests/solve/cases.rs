//! Generates `tests/cases.tsv`, against which the packages in all four languages are tested.

use std::{env, fs};

use caniwin::Ending;
use caniwin_solve::Solver;

use crate::minimax::{DRAW, GameSpec, Minimax, PlainAnalysis, Score};

const HEADER: &str = "\
# Games of every kind, with values from a plain minimax. `UPDATE=1 cargo test -p caniwin-solve` writes it.
# Lists are separated by commas, and `-` is an empty one. Copies of 0 mean reuse. A draw's distance is -1.
# The outcome is for the player to move after the picks. `ranked` has pick:outcome:distance, best first.
numbers\tcopies\ttotal\tending\tpicks\toutcome\tdistance\twinning\tranked\tline
";

fn format_list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "-".to_owned() } else { items.join(",") }
}

fn format_score(score: Score, separator: char) -> String {
    let distance = if score.outcome == DRAW { -1 } else { score.distance as i32 };
    format!("{}{separator}{distance}", ["loss", "draw", "win"][(score.outcome + 1) as usize])
}

#[test]
fn cases_file_matches_minimax_and_solver() {
    let mut rng = fastrand::Rng::with_seed(12);
    let mut cases: Vec<_> = (0..150).map(|_| GameSpec::draw_random(&mut rng, 13)).collect();
    for (m, copies, total, ending) in [
        (6, 4, 31, Ending::Exact),
        (3, 0, 21, Ending::Avoid),
        (10, 0, 100, Ending::Reach),
        (5, 1, 0, Ending::Reach),
        (17, 1, 90, Ending::Reach),
        (40, 1, 60, Ending::Reach),
    ] {
        cases.push((GameSpec { numbers: (1..=m).collect(), copies, total, ending }, Vec::new()));
    }

    let mut text = HEADER.to_owned();
    for (spec, picks) in cases {
        let mut minimax = Minimax::new(&spec);
        let expected = minimax.analyze_position(&picks);
        let actual = Solver::new().analyze(&spec.to_game(), &picks).unwrap();
        assert_eq!(PlainAnalysis::from(actual), expected, "{spec:?}");

        let format_ranked_pick = |(pick, score)| format!("{pick}:{}", format_score(score, ':'));
        let fields = [
            format_list(&spec.numbers),
            spec.copies.to_string(),
            spec.total.to_string(),
            spec.ending.to_string(),
            format_list(&picks),
            format_score(expected.score, '\t'),
            format_list(minimax.list_winning_picks(&picks)),
            format_list(expected.ranked_picks.into_iter().map(format_ranked_pick)),
            format_list(expected.best_line),
        ];
        text += &(fields.join("\t") + "\n");
    }
    if env::var_os("UPDATE").is_some() {
        fs::write("tests/cases.tsv", &text).unwrap();
    }
    assert!(
        fs::read_to_string("tests/cases.tsv").unwrap().lines().eq(text.lines()),
        "cases.tsv is stale"
    );
}
