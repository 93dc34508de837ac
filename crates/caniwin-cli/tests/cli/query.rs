//! `query`, and the arguments that specify a game.

use crate::run_caniwin;

#[test]
fn query_prints_whether_the_player_to_move_wins() {
    for (game, expected) in [
        ("10 11", false),
        ("5 -1", true),
        ("32 33", false),
        ("40 41", false),
        ("40 82", false),
        ("40 820", false),
        ("5001 5002", false),
        ("40 60", true),
        ("10 100 --reuse", true),
        ("10 100 --reuse --picks 1", false),
        ("3 21 --reuse --ending avoid", false),
        ("1,3,8 22 --reuse --ending EXACT", false),
        ("6 31 --copies 4 --ending exact --picks 3,5,6,6,5", true),
        ("1,1,1 3", true),
        ("3 2147483644 --reuse --ending exact", false),
    ] {
        let actual = run_caniwin(&format!("query {game}")).assert_quiet_success();
        assert_eq!(actual, format!("{expected}\n"), "{game}");
    }
}

#[test]
fn invalid_game_or_pick_is_an_error() {
    for (arguments, expected_message) in [
        ("0 0", "m must be at least 1"),
        ("64 1000", "too large"),
        ("1001 5000", "1001"),
        ("1,000 5", "list item `000` has a leading zero"),
        ("3 5 --copies 0", "copies"),
        ("3 5 --copies 2 --reuse", "reuse"),
        ("5 99999999999", "expected an integer from -2147483648 to 2147483647"),
        ("4 6 --picks 1,x", "expected an integer, found `x`"),
        ("4 6 --picks 1,1", "pick 1 is already taken"),
        ("4 6 --picks -1", "pick -1 is out of range"),
        ("4 6 --picks 2,4,1", "pick 1 comes after the end"),
        ("4 6 --ending exact --picks 4,3", "pick 3 would pass the total"),
    ] {
        let output = run_caniwin(&format!("query {arguments}")).assert_failure(2, expected_message);
        assert_eq!(output.stdout, "", "{arguments}");
    }
}
