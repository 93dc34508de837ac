//! Formats the winning replies to the picks of a lost position.

use std::io::{self, Write};

use caniwin::Pick;

use super::SCREEN_WIDTH;
use super::analysis::format_ranges;

/// The maximum number of rows of entries.
const MAX_ROWS: usize = 20;
/// The maximum length of a list of replies. It ensures that one entry fits in a row.
const MAX_LIST_LENGTH: usize = 64;
const INDENT: &str = "  ";
const COLUMN_GAP: usize = 3;

/// The replies that win against one pick.
pub struct WinningReplies {
    pub pick: Pick,
    /// In ascending order. Empty if `pick` itself ends the game.
    pub replies: Vec<Pick>,
}

/// Writes as many of `entries` as fit on part of a screen, in columns. `legal_pick_count` is the
/// number of picks in the position; a final row counts those that are not shown.
pub fn write_winning_replies(
    output: &mut impl Write,
    entries: &[WinningReplies],
    legal_pick_count: usize,
) -> io::Result<()> {
    if entries.is_empty() {
        return writeln!(output, "{INDENT}not listed, because the game is too large");
    }
    let mut cells: Vec<String> = entries.iter().map(format_entry).collect();
    let column_width = cells.iter().map(String::len).max().unwrap_or(0) + COLUMN_GAP;
    let column_count = (SCREEN_WIDTH - INDENT.len() + COLUMN_GAP) / column_width;
    cells.truncate(MAX_ROWS * column_count);

    let row_count = cells.len().div_ceil(column_count);
    for row_index in 0..row_count {
        let row_cells = cells.iter().skip(row_index).step_by(row_count);
        let row: String = row_cells.map(|cell| format!("{cell:<column_width$}")).collect();
        writeln!(output, "{INDENT}{}", row.trim_end())?;
    }
    let omitted_count = legal_pick_count - cells.len();
    if omitted_count > 0 {
        writeln!(
            output,
            "{INDENT}... and {omitted_count} more: add a pick to --picks to see its replies"
        )?;
    }
    Ok(())
}

/// Formats an entry such as `after 10: 2, 3 or 5`.
fn format_entry(WinningReplies { pick, replies }: &WinningReplies) -> String {
    let mut list = match &format_ranges(replies)[..] {
        [] => "the game is over".to_owned(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    };
    if list.len() > MAX_LIST_LENGTH {
        const ELLIPSIS: &str = ", ...";
        let item_end = list[..MAX_LIST_LENGTH - ELLIPSIS.len()].rfind(',').unwrap_or(0);
        list.replace_range(item_end.., ELLIPSIS);
    }
    format!("after {pick}: {list}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lists_are_truncated_to_the_screen() {
        let to_pick = |number| Pick::new(number).unwrap();
        let replies: Vec<Pick> = (1..1000).step_by(2).map(to_pick).collect();
        let entries: Vec<_> = (981..=1000)
            .map(|number| WinningReplies { pick: to_pick(number), replies: replies.clone() })
            .collect();
        let mut output = Vec::new();
        write_winning_replies(&mut output, &entries, 1000).unwrap();

        let text = String::from_utf8(output).unwrap();
        assert!(text.lines().all(|line| line.len() <= SCREEN_WIDTH), "{text}");
        assert!(text.contains("after 1000: 1, 3, 5, ") && text.contains(", ...\n"), "{text}");
        assert!(text.contains("and 980 more"), "{text}");
    }
}
