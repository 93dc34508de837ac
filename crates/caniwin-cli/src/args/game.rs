//! The arguments that specify a game and the picks made in it.

use std::num::{IntErrorKind, ParseIntError};

use caniwin::{Ending, Game, Numbers, Rules};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct GameArgs {
    #[command(flatten)]
    numbers: NumbersArgs,
    /// The total to reach
    #[arg(allow_negative_numbers = true, value_parser = parse_integer)]
    total: i32,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(clap::Args)]
pub struct NumbersArgs {
    /// The largest number to pick, or a list such as 1,3,8, in which each repeat adds a copy
    #[arg(value_name = "M", allow_negative_numbers = true, value_parser = parse_numbers)]
    pub numbers: Numbers,
}

#[derive(clap::Args)]
pub struct PickArgs {
    /// The picks made so far, in order of play, such as 3,7
    #[arg(long, allow_hyphen_values = true, value_parser = parse_list)]
    picks: Vec<Vec<i32>>,
}

#[derive(clap::Args)]
pub struct RuleArgs {
    /// Number of copies of each number, from 1 to 1000
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_integer)]
    copies: i32,
    /// Allow each number to be picked any number of times
    #[arg(long)]
    reuse: bool,
    /// Win condition
    #[arg(long, default_value_t, ignore_case = true, value_parser = create_ending_parser())]
    ending: Ending,
}

impl GameArgs {
    pub fn to_game(&self) -> Result<Game, caniwin::Error> {
        Game::from_parts(&self.numbers.numbers, self.total, self.rules.to_rules())
    }
}

impl PickArgs {
    /// Returns the picks of all `--picks` options, in order.
    pub fn to_vec(&self) -> Vec<i32> {
        self.picks.concat()
    }
}

impl RuleArgs {
    pub fn to_rules(&self) -> Rules {
        Rules { copies: self.copies, reuse: self.reuse, ending: self.ending }
    }
}

/// Why an argument is invalid. clap prefixes the argument's name and its whole value.
#[derive(Debug, thiserror::Error)]
pub enum ArgumentError {
    #[error("expected an integer, found `{0}`")]
    NotInteger(String),
    #[error("expected an integer from {min} to {max}, found `{0}`", min = i32::MIN, max = i32::MAX)]
    Overflow(String),
    #[error("list item `{0}` has a leading zero; write a number such as 1000 without a comma")]
    LeadingZero(String),
}

pub fn parse_integer(text: &str) -> Result<i32, ArgumentError> {
    text.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
            ArgumentError::Overflow(text.to_owned())
        }
        _ => ArgumentError::NotInteger(text.to_owned()),
    })
}

fn parse_numbers(text: &str) -> Result<Numbers, ArgumentError> {
    if !text.contains(',') {
        return parse_integer(text).map(Numbers::UpTo);
    }
    // `1,000` and `1,050` are numbers with a thousands separator, not lists.
    match text.split(',').map(str::trim).find(|item| item.len() > 1 && item.starts_with('0')) {
        Some(item) => Err(ArgumentError::LeadingZero(item.to_owned())),
        None => parse_list(text).map(Numbers::Listed),
    }
}

fn parse_list(text: &str) -> Result<Vec<i32>, ArgumentError> {
    text.split_terminator(',').map(str::trim).map(parse_integer).collect()
}

fn create_ending_parser() -> impl TypedValueParser<Value = Ending> {
    let values =
        Ending::ALL.iter().map(|ending| PossibleValue::new(ending.as_str()).help(ending.rule()));
    PossibleValuesParser::new(values).try_map(|name| name.parse())
}
