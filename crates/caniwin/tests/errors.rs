//! The errors of invalid games and picks, and their messages.

use caniwin::{Ending, Error, ErrorKind, Game, Numbers, Pick, Pool, Position, ProbeError, Rules};

#[test]
fn illegal_pick_returns_the_broken_rule() {
    assert_eq!(Position::after(5, 9, &[2, 2]), Err(Error::Taken(2)));
    assert_eq!(Position::after(5, 9, &[5, 4, 1]), Err(Error::GameOver(1)));
    assert_eq!(Position::after(5, 0, &[1]), Err(Error::GameOver(1)));
    for pick in [0, 6, 65, i32::MIN, i32::MAX] {
        assert_eq!(Position::after(5, 9, &[pick]), Err(Error::OutOfRange { pick, max: 5 }));
    }

    let game = Game::of(&[2, 5, 2], 6).unwrap().with_ending(Ending::Exact);
    assert_eq!(game.after(&[3]), Err(Error::NotListed(3)));
    assert_eq!(game.after(&[2, 5]), Err(Error::PassesTotal { pick: 5, remaining: 4 }));
    assert_eq!(game.with_total(9).after(&[2, 2, 2]), Err(Error::Taken(2)));
}

#[test]
fn pool_rejects_repeated_and_out_of_range_numbers() {
    assert_eq!(Pool::of(&[1, 1, 1]), Err(Error::Repeated(1)));
    assert_eq!(Pool::of(&[65]), Err(Error::OutOfRange { pick: 65, max: 64 }));
    assert_eq!(Position::opening(65, 9), Err(Error::TooManyNumbers(65)));
}

#[test]
fn copies_error_holds_the_count_that_was_passed() {
    let game = Game::of(&[2, 2, 7], 10).unwrap();
    for copies in [i32::MIN, -1, 0, 1001, i32::MAX] {
        assert_eq!(game.clone().with_copies(copies), Err(Error::BadCopies(copies)));
    }
    let rules = Rules { copies: 2, reuse: true, ..Rules::default() };
    assert_eq!(Game::from_parts(&Numbers::UpTo(3), 10, rules), Err(Error::CopiesWithReuse));
}

#[test]
fn repeated_number_counts_towards_the_copy_limit() {
    let game = Game::of(&[2, 2, 7], 10).unwrap();
    let state = game.clone().with_copies(500).unwrap().after(&[]).unwrap();
    assert_eq!(state.cards()[0].copies, Some(1000));

    let error = game.with_copies(501).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadArgument);
    assert_eq!(
        error.to_string(),
        "number 2 would have 1002 copies (listed 2 times, with copies = 501); the maximum is 1000"
    );

    let number = Pick::new(3).unwrap();
    let expected = Error::TooManyListedCopies { number, occurrence_count: 1001, copies: 1 };
    assert_eq!(Game::of(&[3; 1001], 10), Err(expected));
}

#[test]
fn probe_error_message_has_index_and_cause() {
    let error: Box<dyn std::error::Error> =
        Box::new(ProbeError { index: 7, error: Error::NoNumbers(0) });
    assert_eq!(error.to_string(), "at index 7: m must be at least 1, but it is 0");
}
