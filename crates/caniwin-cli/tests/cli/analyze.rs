//! `analyze`.

use serde_json::json;

use crate::{assert_fits_screen, run_caniwin, run_for_json};

fn analyze_game(arguments: &str) -> String {
    run_caniwin(&format!("analyze {arguments}")).assert_quiet_success()
}

#[test]
fn win_lists_ranked_picks_and_best_line_without_escape_codes() {
    let expected = "\
The first player wins in 3 picks.

Picks for the first player, best first:
  win in 3    1
  loss in 2   2 3 4

Best line:
  first  picks  1, total 1
  second picks  2, total 3
  first  picks  3, total 6
The first player reaches the total, and so wins.
";
    assert_eq!(analyze_game("4 6"), expected);
    assert_eq!(analyze_game("4 6 --picks="), expected);
}

#[test]
fn first_line_names_the_winner() {
    for (game, expected) in [
        ("4 6 --picks 1", "The first player wins in 2 picks."),
        ("4 6 --picks 2,4", "The second player has won."),
        ("100 0", "The first player wins in 0 picks: the total is already reached."),
        ("27 28", "The second player wins in 2 picks."),
        (
            "3,5 2 --ending exact",
            "The second player wins in 0 picks: the first has no pick to make.",
        ),
    ] {
        assert_eq!(analyze_game(game).lines().next(), Some(expected), "{game}");
    }
}

/// An independent search: returns whether the player to move wins with the numbers in `pool`.
fn search_for_win(pool: &[i32], remaining: i32) -> bool {
    pool.iter().any(|&pick| {
        pick >= remaining || !search_for_win(&remove_pick(pool, pick), remaining - pick)
    })
}

fn remove_pick(pool: &[i32], pick: i32) -> Vec<i32> {
    pool.iter().copied().filter(|&number| number != pick).collect()
}

/// Parses the replies in the entry for `pick`, such as `after 1: 2 to 6 or 9`.
fn parse_replies(text: &str, pick: i32) -> Vec<i32> {
    let (_, rest) = text.split_once(&format!("after {pick}: ")).unwrap();
    let list = rest.lines().next().unwrap().split("  ").next().unwrap().replace(" or ", ", ");
    let ranges = list.split(", ").map(|item| item.split_once(" to ").unwrap_or((item, item)));
    ranges.flat_map(|(first, last)| first.parse::<i32>().unwrap()..=last.parse().unwrap()).collect()
}

#[test]
fn loss_lists_the_winning_replies_to_each_pick() {
    let text = analyze_game("10 40");
    assert!(text.contains("Winning replies for the second player:\n"), "{text}");
    assert!(text.contains("after 1: 2 to 6 ") && text.contains("after 10: 2, 3 or 5\n"), "{text}");
    let all_numbers: Vec<i32> = (1..=10).collect();
    for pick in 1..=10 {
        let pool = remove_pick(&all_numbers, pick);
        let mut expected = pool.clone();
        expected.retain(|&reply| !search_for_win(&remove_pick(&pool, reply), 40 - pick - reply));
        assert_eq!(parse_replies(&text, pick), expected, "{text}");
    }
}

#[test]
fn loss_is_explained_after_picks_and_under_every_ending() {
    for (game, expected) in [
        ("4 6 --picks 1", "Winning replies for the first player:\n  after 2: 3 or 4 "),
        ("3 8 --reuse --ending exact", "after 1: 3   after 2: 2   after 3: 1\n"),
        ("3 1 --ending avoid", "after 3: the game is over"),
        ("1000 1001", "and 960 more"),
        ("200 603", "not listed, because the game is too large"),
    ] {
        let text = analyze_game(game);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn text_fits_one_screen() {
    for game in ["20 210", "20 152", "1000 1001", "30 1240 --reuse", "3 100000 --reuse"] {
        assert_fits_screen(&analyze_game(game));
    }
}

#[test]
fn text_explains_the_end_of_the_best_line() {
    for (game, expected) in [
        (
            "6 31 --copies 4 --ending exact",
            "second player has no pick for the last 1, and so loses: the 1s are gone",
        ),
        ("3,5 7 --ending exact --picks 5", "every number would pass the total"),
        ("2 9 --ending exact", "the numbers have run out"),
        ("3 21 --reuse --ending avoid", "The first player reaches the total, and so loses."),
        ("3 100000 --reuse", "49984 more picks"),
    ] {
        let text = analyze_game(game);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn total_above_the_distance_limit_is_an_error() {
    run_caniwin("analyze 3 2000000 --reuse").assert_failure(2, "1000000");
}

#[test]
fn json_has_outcome_distance_picks_and_line() {
    let to_json =
        |pick, outcome, distance| json!({"pick": pick, "outcome": outcome, "distance": distance});
    let picks = [to_json(2, "win", Some(1)), to_json(1, "loss", Some(2))];
    assert_eq!(
        run_for_json("analyze 2 2 --json"),
        json!({"outcome": "win", "distance": 1, "picks": picks, "line": [2]})
    );
    let picks = [to_json(1, "loss", Some(2)), to_json(2, "loss", Some(2))];
    assert_eq!(
        run_for_json("analyze 2 3 --json"),
        json!({"outcome": "loss", "distance": 2, "picks": picks, "line": [1, 2]})
    );
    let picks = [to_json(1, "draw", None)];
    assert_eq!(
        run_for_json("analyze 1 2 --json"),
        json!({"outcome": "draw", "distance": null, "picks": picks, "line": []})
    );
    assert_eq!(
        run_for_json("analyze 9 0 --json"),
        json!({"outcome": "win", "distance": 0, "picks": [], "line": []})
    );
}
