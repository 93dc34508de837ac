//! Encodes results as arrays of integers, which cross the WebAssembly boundary in one copy. A list
//! is its length followed by its items. `js/decode.js` decodes them.

use caniwin::{Analysis, Pick};

/// Encodes a draw, which has no distance, as -1.
pub fn encode_distance(distance: Option<u32>) -> i32 {
    distance.map_or(-1, u32::cast_signed)
}

/// Appends the length of `picks` and then its items to `fields`.
pub fn append_picks(fields: &mut Vec<i32>, picks: &[Pick]) {
    fields.push(picks.len() as i32);
    fields.extend(picks.iter().map(|pick| pick.get()));
}

/// Encodes the outcome, the distance, the list of (pick, outcome, distance), and the best line.
pub fn encode_analysis(analysis: &Analysis) -> Vec<i32> {
    let mut fields = vec![analysis.outcome as i32, encode_distance(analysis.distance)];
    fields.push(analysis.picks.len() as i32);
    for ranked in &analysis.picks {
        fields.extend([ranked.pick.get(), ranked.outcome as i32, encode_distance(ranked.distance)]);
    }
    append_picks(&mut fields, &analysis.line);
    fields
}
