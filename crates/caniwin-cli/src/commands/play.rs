//! `caniwin play`.

use std::io::{self, BufRead, Write};

use anyhow::Result;
use caniwin::{Game, Outcome, State};
use caniwin_solve::{Level, Opponent, Solver};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::args::game::{GameArgs, PickArgs};
use crate::args::table::TableArgs;
use crate::output::BOLD;
use crate::output::analysis::{
    describe_game_end, describe_outcome, join_picks, write_ranked_picks,
};
use crate::solver::create_solver;

const INPUT_HELP: &str = "Type a number to pick it, or hint, undo or quit.";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  caniwin play 10 40
  caniwin play 15 70 --second --hints --level medium
  caniwin play 6 31 --copies 4 --ending exact")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    picks: PickArgs,
    /// Play as the second player
    #[arg(long = "second")]
    user_is_second: bool,
    /// Rank your picks before every turn
    #[arg(long = "hints")]
    shows_hints: bool,
    /// The computer's playing strength
    #[arg(long, default_value_t, ignore_case = true, value_parser = create_level_parser())]
    level: Level,
    /// Random seed, which makes the computer's choices repeatable [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    table: TableArgs,
}

fn create_level_parser() -> impl TypedValueParser<Value = Level> {
    let names = Level::ALL.iter().map(|level| level.as_str());
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

pub fn run(args: &Args) -> Result<()> {
    let game = args.game.to_game()?;
    let picks = args.picks.to_vec();
    let table = args.table.read_table()?;
    let mut solver = create_solver(table.as_ref());
    let output = &mut anstream::stdout().lock();
    if game.after(&picks)?.is_over() && picks.is_empty() {
        let analysis = solver.analyze(&game, &[])?;
        return Ok(writeln!(output, "{}", describe_outcome(&analysis, 0))?);
    }
    // Reject a game that is too large now, instead of after the user's first pick.
    solver.winning_picks(&game, &picks)?;
    writeln!(output, "{}\n{INPUT_HELP}", describe_rules(&game))?;

    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let opponent = Opponent { level: args.level, seed };
    Session { args, game, solver, opponent, picks }.run(output)
}

fn describe_rules(game: &Game) -> String {
    let numbers = match game.m() {
        Some(m) => format!("1 to {m}"),
        None => game.numbers().map(|number| number.to_string()).collect::<Vec<_>>().join(", "),
    };
    let has_repeated_number = !game.numbers().is_sorted_by(|left, right| left < right);
    let copies = match game.copies() {
        None => "each as often as you like".to_owned(),
        Some(1) if has_repeated_number => {
            "each as often as it is listed, between the two of you".to_owned()
        }
        Some(1) => "each once".to_owned(),
        Some(copies) => format!("with {copies} of each for the two of you to share"),
    };
    let total = game.total();
    let win_condition = game.ending().rule();
    format!("Take turns to pick from {numbers}, {copies}. The total is {total}. {win_condition}")
}

/// Lists the free numbers, with the number of copies of each if there are several.
fn format_free_numbers(state: &State) -> String {
    let items = state.cards().iter().filter_map(|card| match card.copies {
        Some(0) => None,
        None | Some(1) => Some(card.number.to_string()),
        Some(copies) => Some(format!("{}(x{copies})", card.number)),
    });
    items.collect::<Vec<_>>().join(" ")
}

/// A valid input that ends the user's turn.
enum UserAction {
    Pick(i32),
    /// Return to the position after the first `pick_count` picks.
    Undo {
        pick_count: usize,
    },
    Quit,
}

/// One interactive game.
struct Session<'a> {
    args: &'a Args,
    game: Game,
    solver: Solver<'a>,
    opponent: Opponent,
    picks: Vec<i32>,
}

impl Session<'_> {
    fn run(&mut self, output: &mut impl Write) -> Result<()> {
        loop {
            if !self.is_user_turn(self.picks.len())
                && let Some(pick) = self.solver.reply(&self.game, &self.picks, self.opponent)?
            {
                self.picks.push(pick.get());
                writeln!(output, "The computer picks {pick}.")?;
            }
            let state = self.game.after(&self.picks)?;
            self.write_state(output, &state)?;
            match self.prompt_for_action(output, &state)? {
                UserAction::Pick(pick) => self.picks.push(pick),
                UserAction::Undo { pick_count } => self.picks.truncate(pick_count),
                UserAction::Quit => return Ok(()),
            }
        }
    }

    /// Returns whether the user is the player to move after `pick_count` picks.
    fn is_user_turn(&self, pick_count: usize) -> bool {
        pick_count.is_multiple_of(2) != self.args.user_is_second
    }

    /// Writes the running total, followed by the free numbers or by the result of the game.
    fn write_state(&mut self, output: &mut impl Write, state: &State) -> Result<()> {
        let running_total: i32 = self.picks.iter().sum();
        write!(output, "\n{BOLD}Total {running_total} of {}.", self.game.total())?;
        let Some(outcome) = state.result() else {
            writeln!(output, "{BOLD:#} Free: {}", format_free_numbers(state))?;
            if self.args.shows_hints {
                self.write_hint(output)?;
            }
            return Ok(());
        };
        let user_outcome = if self.is_user_turn(self.picks.len()) { outcome } else { !outcome };
        let result = match user_outcome {
            Outcome::Draw => "The numbers have run out: a draw.",
            Outcome::Loss => "The computer wins.",
            Outcome::Win => "You win!",
        };
        writeln!(output, " {result}{BOLD:#}")?;
        if outcome != Outcome::Draw {
            writeln!(output, "{}", describe_game_end(state, self.picks.len()))?;
        }
        self.write_blunders(output)
    }

    fn write_hint(&mut self, output: &mut impl Write) -> Result<()> {
        let analysis = self.solver.analyze(&self.game, &self.picks)?;
        Ok(write_ranked_picks(output, &analysis)?)
    }

    /// Lists the picks that turned a won position into a lost one.
    fn write_blunders(&mut self, output: &mut impl Write) -> Result<()> {
        for index in self.solver.mistakes(&self.game, &self.picks)? {
            let previous_picks = &self.picks[..index];
            let running_total: i32 = previous_picks.iter().sum();
            let owner = if self.is_user_turn(index) { "your" } else { "the computer's" };
            let winning_picks = self.solver.winning_picks(&self.game, previous_picks)?;
            writeln!(
                output,
                "At total {running_total}, {owner} {} threw a win away. Winning picks: {}",
                self.picks[index],
                join_picks(winning_picks.into_iter())
            )?;
        }
        Ok(())
    }

    /// Prompts until the user enters a legal pick, undoes a pick, or quits.
    fn prompt_for_action(&mut self, output: &mut impl Write, state: &State) -> Result<UserAction> {
        let prompt = if state.is_over() { "Undo or quit: " } else { "Your pick: " };
        loop {
            write!(output, "{prompt}")?;
            output.flush()?;
            let Some(line) = io::stdin().lock().split(b'\n').next().transpose()? else {
                writeln!(output)?;
                return Ok(UserAction::Quit);
            };
            let input = String::from_utf8_lossy(&line).trim().to_lowercase();
            if let Ok(pick) = input.parse() {
                match self.game.after(&[&self.picks[..], &[pick]].concat()) {
                    Ok(_) => return Ok(UserAction::Pick(pick)),
                    Err(error) => writeln!(output, "Try again: {error}.")?,
                }
                continue;
            }
            match input.as_str() {
                "q" | "quit" | "exit" => return Ok(UserAction::Quit),
                "" if state.is_over() => return Ok(UserAction::Quit),
                "h" | "hint" => self.write_hint(output)?,
                "u" | "undo" => match self.find_last_user_pick() {
                    Some(index) => return Ok(UserAction::Undo { pick_count: index }),
                    None => writeln!(output, "You have no pick to undo.")?,
                },
                _ => writeln!(output, "{INPUT_HELP}")?,
            }
        }
    }

    /// Returns the index of the user's most recent pick.
    fn find_last_user_pick(&self) -> Option<usize> {
        (0..self.picks.len()).rfind(|&index| self.is_user_turn(index))
    }
}
