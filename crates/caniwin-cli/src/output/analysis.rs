//! Formats the parts of an analysis as text, for `analyze`, `play` and `check`.

use std::io::{self, Write};

use anstyle::AnsiColor;
use caniwin::{Analysis, Outcome, Pick, RankedPick, State};

use super::{SCREEN_HEIGHT, SCREEN_WIDTH};

/// The maximum number of picks shown at each end of an abbreviated best line.
const MAX_PICKS_PER_END: usize = 8;
/// The width available to a list of picks, after the label at the start of its row.
const PICK_LIST_WIDTH: usize = SCREEN_WIDTH - 20;

/// Returns `first` or `second`: the player to move after `pick_count` picks.
pub fn get_player_name(pick_count: usize) -> &'static str {
    if pick_count.is_multiple_of(2) { "first" } else { "second" }
}

/// Returns a sentence that names the winner of a position reached after `pick_count` picks.
pub fn describe_outcome(analysis: &Analysis, pick_count: usize) -> String {
    let is_loss = analysis.outcome == Outcome::Loss;
    let winner = get_player_name(if is_loss { pick_count + 1 } else { pick_count });
    match analysis.distance {
        None => "Nobody can reach the total: the game is a draw.".to_owned(),
        Some(0) if pick_count > 0 => format!("The {winner} player has won."),
        Some(0) if is_loss => {
            format!("The {winner} player wins in 0 picks: the first has no pick to make.")
        }
        Some(0) => format!("The {winner} player wins in 0 picks: the total is already reached."),
        Some(1) => format!("The {winner} player wins in 1 pick."),
        Some(distance) => format!("The {winner} player wins in {distance} picks."),
    }
}

/// Returns a sentence that explains why the game is over in `final_state`, which was reached after
/// `pick_count` picks and is not a draw.
pub fn describe_game_end(final_state: &State, pick_count: usize) -> String {
    let remaining = final_state.remaining();
    if remaining == 0 {
        let last_player = get_player_name(pick_count + 1);
        let result = if final_state.result() == Some(Outcome::Loss) { "wins" } else { "loses" };
        return format!("The {last_player} player reaches the total, and so {result}.");
    }
    let numbers = final_state.cards().iter().map(|card| card.number);
    let fitting_numbers: Vec<Pick> = numbers.filter(|number| number.get() <= remaining).collect();
    let cause = match fitting_numbers[..] {
        _ if final_state.free().next().is_none() => "the numbers have run out".to_owned(),
        [] => "every number would pass the total".to_owned(),
        [number] => format!("the {number}s are gone, and any other number would pass the total"),
        [.., largest] => {
            format!("the numbers up to {largest} are gone, and any other would pass the total")
        }
    };
    let player = get_player_name(pick_count);
    format!("The {player} player has no pick for the last {remaining}, and so loses: {cause}.")
}

/// Writes one row for each combination of outcome and distance, with the picks that have it.
pub fn write_ranked_picks(output: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let has_same_value = |left: &RankedPick, right: &RankedPick| {
        left.outcome == right.outcome && left.distance == right.distance
    };
    for group in analysis.picks.chunk_by(has_same_value) {
        let RankedPick { outcome, distance, .. } = group[0];
        let color = match outcome {
            Outcome::Win => AnsiColor::Green,
            Outcome::Loss => AnsiColor::Red,
            Outcome::Draw => AnsiColor::Yellow,
        };
        let style = color.on_default();
        let label = match distance {
            Some(distance) => format!("{outcome} in {distance}"),
            None => outcome.to_string(),
        };
        let picks: Vec<Pick> = group.iter().map(|ranked| ranked.pick).collect();
        let mut pick_list = join_picks(picks.iter().copied());
        if pick_list.len() > PICK_LIST_WIDTH {
            pick_list = format_ranges(&picks).join(", ");
        }
        writeln!(output, "  {style}{label:<10}{style:#}  {pick_list}")?;
    }
    Ok(())
}

/// Writes one row for each pick of `best_line`, which continues from `previous_picks`. Of a line
/// longer than a screen, writes only the two ends.
pub fn write_best_line(
    output: &mut impl Write,
    best_line: &[Pick],
    previous_picks: &[i32],
) -> io::Result<()> {
    write_best_line_within(output, best_line, previous_picks, SCREEN_HEIGHT)
}

/// Like [`write_best_line`], but writes at most `max_rows` rows. `max_rows` must be at least 1.
pub fn write_best_line_within(
    output: &mut impl Write,
    best_line: &[Pick],
    previous_picks: &[i32],
    max_rows: usize,
) -> io::Result<()> {
    let omitted_indices = if best_line.len() > max_rows {
        let picks_per_end = MAX_PICKS_PER_END.min((max_rows - 1) / 2);
        picks_per_end..best_line.len() - picks_per_end
    } else {
        0..0
    };
    let mut running_total: i32 = previous_picks.iter().sum();
    for (index, pick) in best_line.iter().enumerate() {
        running_total += pick.get();
        if !omitted_indices.contains(&index) {
            let player = get_player_name(previous_picks.len() + index);
            writeln!(output, "  {player:<6} picks {pick:>2}, total {running_total}")?;
        } else if index == omitted_indices.start {
            writeln!(output, "  ... {} more picks, which --json lists", omitted_indices.len())?;
        }
    }
    Ok(())
}

/// Joins `picks` with spaces.
pub fn join_picks(picks: impl Iterator<Item = Pick>) -> String {
    picks.map(|pick| pick.to_string()).collect::<Vec<_>>().join(" ")
}

/// Formats ascending `picks` as items. A run of three or more becomes one item, such as `2 to 6`.
pub fn format_ranges(picks: &[Pick]) -> Vec<String> {
    let mut items = Vec::new();
    for run in picks.chunk_by(|left, right| left.get() + 1 == right.get()) {
        match run {
            [first, _, .., last] => items.push(format!("{first} to {last}")),
            _ => items.extend(run.iter().map(Pick::to_string)),
        }
    }
    items
}
