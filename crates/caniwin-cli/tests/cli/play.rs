//! `play`.

use crate::{build_command, run_caniwin, run_with_input};

/// Plays a game with `input` as the user's lines, and returns the transcript.
fn play_game(arguments: &str, input: &str) -> String {
    run_with_input(&mut build_command(&format!("play {arguments}")), input).assert_quiet_success()
}

#[track_caller]
fn assert_contains_in_order(text: &str, expected_parts: &[&str]) {
    let mut rest = text;
    for expected in expected_parts {
        (_, rest) = rest.split_once(expected).unwrap_or_else(|| panic!("{expected:?} in {text}"));
    }
}

#[test]
fn session_handles_invalid_input_hints_and_undo() {
    assert_contains_in_order(
        &play_game("4 6 --seed 1", "undo\nx\n9\n2\nundo\nHint\n1\n1\n4\n3\n"),
        &[
            "no pick to undo",
            "Type a number",
            "pick 9 is out of range",
            "The computer picks 4",
            "The computer wins",
            "At total 0, your 2 threw a win away. Winning picks: 1",
            "win in 3    1",
            "The computer picks",
            "pick 1 is already taken",
            "You win",
        ],
    );
}

#[test]
fn result_is_reported_for_the_user() {
    for (game, input, expected) in [
        ("4 6 --second", "4\n", "The computer wins"),
        ("2 9", "1\n", "a draw"),
        ("3 4 --reuse --ending avoid", "3\n", "You win!"),
    ] {
        assert_contains_in_order(&play_game(game, input), &[expected]);
    }
}

#[test]
fn game_with_copies_resumes_from_picks() {
    assert_contains_in_order(
        &play_game("6 31 --copies 4 --ending exact --picks 6,6,6,6,5 --second", "3\n2\n"),
        &["Free: 1(x4) 2(x4) 3(x4) 4(x4) 5(x3)\n", "pick 3 would pass the total", "You win!"],
    );
}

#[test]
fn computer_picks_repeat_only_with_a_seed() {
    let play_opening = |option| play_game(&format!("20 150 --second --level easy {option}"), "");
    assert_eq!(play_opening("--seed 5"), play_opening("--seed 5"));
    assert!((0..20).any(|_| play_opening("") != play_opening("")));
}

#[test]
fn game_that_is_too_large_is_rejected_before_the_first_prompt() {
    assert_eq!(run_caniwin("play 64 1040").assert_failure(2, "too large").stdout, "");
}
