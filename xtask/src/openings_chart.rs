//! Renders a table of openings as an SVG chart, with a row for each m and a column for each total.

use std::fmt::{self, Display, Write};

use anyhow::Result;
use caniwin::{Table, reach};

const CELL_WIDTH: i32 = 2;
const CELL_HEIGHT: i32 = 12;
const MARGIN: i32 = 48;
const WIN_COLOR: &str = "#b7d7f0";
const LOSS_COLOR: &str = "#9a2f0b";
const BACKGROUND_COLOR: &str = "#fff";

/// Returns the text of the SVG file.
pub fn render_openings_chart(table: &Table<Vec<u8>>) -> Result<String> {
    let max_m = table.max();
    let width = get_column_right(reach(max_m)) + MARGIN / 2;
    let height = get_row_top(max_m + 1) + MARGIN;

    // Each row is filled as a win, and its losses are drawn on top.
    let mut win_path = String::new();
    let mut loss_path = String::new();
    for m in 1..=max_m {
        write_cells(&mut win_path, m, 1, reach(m))?;
        for total in 1..=reach(m) {
            if !table.can_i_win(m, total)? {
                write_cells(&mut loss_path, m, total, 1)?;
            }
        }
    }

    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" text-anchor="middle">
<title>Who wins each opening, by m and total</title>
<rect width="100%" height="100%" fill="{BACKGROUND_COLOR}"/>
<path fill="{WIN_COLOR}" d="{win_path}"/>
<path fill="{LOSS_COLOR}" d="{loss_path}"/>
"#
    );
    write_axis_labels(&mut svg, max_m, height)?;
    write_legend(&mut svg, width - 240)?;
    svg.push_str("</svg>\n");
    Ok(svg)
}

fn get_column_right(total: i32) -> i32 {
    MARGIN + total * CELL_WIDTH
}

fn get_row_top(m: i32) -> i32 {
    m * CELL_HEIGHT
}

/// Appends to an SVG `path` a rectangle over `cell_count` cells of row `m`, from `first_total`.
fn write_cells(path: &mut String, m: i32, first_total: i32, cell_count: i32) -> fmt::Result {
    let left = get_column_right(first_total - 1);
    let top = get_row_top(m);
    let width = cell_count * CELL_WIDTH;
    let height = CELL_HEIGHT - 1;
    write!(path, "M{left} {top}h{width}v{height}h-{width}z")
}

fn write_axis_labels(svg: &mut String, max_m: i32, chart_height: i32) -> fmt::Result {
    let max_total = reach(max_m);
    for m in (4..=max_m).step_by(4) {
        write_label(svg, MARGIN - 14, get_row_top(m + 1) - 1, m)?;
    }
    for total in (0..=max_total).step_by(50) {
        write_label(svg, get_column_right(total), get_row_top(max_m + 1) + 18, total)?;
    }
    write_label(svg, 10, get_row_top(max_m / 2 + 3), "m")?;
    write_label(svg, get_column_right(max_total / 2), chart_height - 10, "total")
}

fn write_label(svg: &mut String, x: i32, y: i32, text: impl Display) -> fmt::Result {
    writeln!(svg, r#"<text x="{x}" y="{y}">{text}</text>"#)
}

fn write_legend(svg: &mut String, left: i32) -> fmt::Result {
    let entries = [
        (WIN_COLOR, "the first player wins"),
        (LOSS_COLOR, "the second player wins"),
        (BACKGROUND_COLOR, "nobody reaches the total"),
    ];
    for (entry_number, (color, text)) in (1..).zip(entries) {
        let bottom = get_row_top(2 * entry_number);
        writeln!(
            svg,
            r##"<path fill="{color}" stroke="#777" d="M{left} {bottom}h14v-14h-14z"/>"##
        )?;
        let text_x = left + 22;
        let text_y = bottom - 2;
        writeln!(svg, r#"<text x="{text_x}" y="{text_y}" text-anchor="start">{text}</text>"#)?;
    }
    Ok(())
}
