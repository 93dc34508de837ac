//! `totals`.

use serde_json::json;

use crate::{assert_fits_screen, run_caniwin, run_for_json};

fn list_totals(arguments: &str) -> String {
    run_caniwin(&format!("totals {arguments}")).assert_quiet_success()
}

#[test]
fn text_has_the_pattern_and_the_winning_picks() {
    let text = list_totals("4 60 --reuse --ending exact");
    assert!(text.contains("loses at every multiple of 5"), "{text}");
    assert!(text.contains("4: 4     5: loss\n"), "{text}");
}

#[test]
fn text_fits_one_screen() {
    for game in
        ["20 300 --ending avoid", "1000 2000000000 --reuse", "6 99999 --copies 4 --ending exact"]
    {
        assert_fits_screen(&list_totals(game));
    }
}

#[test]
fn csv_has_one_row_for_each_total() {
    let expected = "total,outcome,winning_picks\n1,win,1 2\n2,win,2\n3,loss,\n4,draw,\n";
    assert_eq!(list_totals("2 4 --csv"), expected);
}

#[test]
fn json_has_the_totals_and_the_period() {
    let totals = json!([{"total": 1, "outcome": "win", "winning_picks": [1]}]);
    assert_eq!(
        run_for_json("totals 4 1 --reuse --ending exact --json"),
        json!({"totals": totals, "period": {"start": 1, "length": 5}})
    );
    assert_eq!(run_for_json("totals 4 0 --json"), json!({"totals": [], "period": null}));
}

#[test]
fn total_defaults_to_the_sum_of_the_cards() {
    for (numbers, sum) in [("10", 55), ("1,3,3 --csv", 7), ("3 --copies 4 --csv", 24)] {
        assert_eq!(list_totals(numbers), list_totals(&format!("{numbers} {sum}")));
    }
    run_caniwin("totals 10 --reuse").assert_failure(2, "TOTAL is required with --reuse");
    run_caniwin("totals 2000000000").assert_failure(2, "2000000000");
}

#[test]
fn game_that_is_too_large_prints_no_rows() {
    assert_eq!(run_caniwin("totals 64 1000").assert_failure(2, "too large").stdout, "");
}
