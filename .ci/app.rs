//! The app that tests the Rust package. It checks each `m total expected` line of its standard
//! input, and then plays one game.

use caniwin::{POSITIONS, Position};

const LEETCODE_CASE_COUNT: usize = 6020;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let numbers: Vec<i32> = input.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let (cases, _) = numbers.as_chunks();
    assert_eq!(cases.len(), LEETCODE_CASE_COUNT);
    for &[m, total, expected] in cases {
        assert_eq!(caniwin::can_i_win(m, total)?, expected == 1);
    }

    let mut position = Position::opening(4, 6)?;
    for expected_pick in [1, 2, 3] {
        let pick = POSITIONS.best_pick(position)?.ok_or("the game ended before the third pick")?;
        assert_eq!(pick.get(), expected_pick);
        position = position.play(pick)?;
    }
    assert!(position.is_over());
    Ok(())
}
