//! Summarises timing samples as rows of a Markdown table. All samples are in seconds.

pub const TABLE_HEADER: &str = "\
| what | median | quartiles | baseline | its median | ratio | target |
|---|---|---|---|---|---|---|";

/// The required ratio between a row's median and its baseline's median.
#[derive(Clone, Copy)]
pub enum Target {
    /// The baseline takes at least this many times as long as the row.
    MinSpeedup(f64),
    /// The row takes at most this many times as long as the baseline.
    MaxRatio(f64),
    None,
}

pub struct Quartiles {
    lower: f64,
    pub median: f64,
    upper: f64,
}

/// Computes the quartiles of `samples`, which must not be empty.
pub fn compute_quartiles(samples: &[f64]) -> Quartiles {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let last_index = sorted.len() - 1;
    Quartiles {
        lower: sorted[last_index / 4],
        median: sorted[last_index / 2].midpoint(sorted[last_index.div_ceil(2)]),
        upper: sorted[last_index - last_index / 4],
    }
}

/// Prints one row. `baseline_samples` is empty if the row has no baseline.
pub fn print_row(
    name: &str,
    samples: &[f64],
    baseline_name: &str,
    baseline_samples: &[f64],
    target: Target,
) {
    let Quartiles { lower, median, upper } = compute_quartiles(samples);
    let range = format!("{} to {}", format_seconds(lower), format_seconds(upper));
    print!("| {name} | {} | {range} |", format_seconds(median));
    if baseline_samples.is_empty() {
        println!(" | | | |");
        return;
    }
    let baseline_median = compute_quartiles(baseline_samples).median;
    let speedup = baseline_median / median;
    println!(
        " {baseline_name} | {} | {} | {} |",
        format_seconds(baseline_median),
        format_ratio(speedup, target),
        format_target(speedup, target),
    );
}

fn format_ratio(speedup: f64, target: Target) -> String {
    match target {
        _ if speedup >= 10.0 => format!("{speedup:.0}x faster"),
        Target::MinSpeedup(_) => format!("{speedup:.2}x faster"),
        _ => format!("{:.2}x", speedup.recip()),
    }
}

fn format_target(speedup: f64, target: Target) -> String {
    let (text, is_met) = match target {
        Target::MinSpeedup(minimum) => (format!(">= {minimum}x faster"), speedup >= minimum),
        Target::MaxRatio(maximum) => (format!("<= {maximum}x"), speedup.recip() <= maximum),
        Target::None => return String::new(),
    };
    if is_met { text } else { format!("{text}, **missed**") }
}

/// Formats a duration with three significant digits.
fn format_seconds(seconds: f64) -> String {
    let (value, unit) = match seconds {
        1.0.. => (seconds, "s"),
        1e-3.. => (seconds * 1e3, "ms"),
        1e-6.. => (seconds * 1e6, "µs"),
        _ => (seconds * 1e9, "ns"),
    };
    let decimal_count = match value {
        100.0.. => 0,
        10.0.. => 1,
        _ => 2,
    };
    format!("{value:.decimal_count$} {unit}")
}
