//! Queries of many positions in one call.

use std::mem::MaybeUninit;

use caniwin::ProbeError;

use crate::call::catch_errors;
use crate::pointers::{borrow_output_slice, borrow_slice};
use crate::status::Status;
use crate::table::{Table, borrow_table};
use crate::types::Label;

/// The labels that are looked up at a time, in a buffer on the stack.
const LABELS_PER_CHUNK: usize = 256;

/// Looks up the outcomes of `count` positions, several times faster than `caniwin_probe`. Position
/// i has the mask `pools[i]` and the remaining amount `remaining[i]`.
///
/// `outcomes[i]` is 1 for a win, -1 for a loss and 0 for a draw; it is not a `caniwin_outcome`. If
/// the lookup of a position fails, the outcomes before it are written, and its index is written to
/// `bad_index`, which may be null.
///
/// # Safety
///
/// `pools`, `remaining` and `outcomes` must point to `count` values each, and must not overlap.
/// They may be null if `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_probe_many(
    table: Option<&Table>,
    pools: *const u64,
    remaining: *const i32,
    count: usize,
    outcomes: *mut i8,
    bad_index: Option<&mut MaybeUninit<usize>>,
) -> Status {
    catch_errors(|| {
        let table = borrow_table(table)?;
        // SAFETY: the caller guarantees `count` masks.
        let pools = unsafe { borrow_slice(pools, count) }?;
        // SAFETY: the caller guarantees `count` amounts.
        let remaining = unsafe { borrow_slice(remaining, count) }?;
        // SAFETY: the caller guarantees space for `count` outcomes, which are `repr(i8)`.
        let outcomes = unsafe { borrow_output_slice(outcomes.cast::<caniwin::Outcome>(), count) }?;
        outcomes.fill(MaybeUninit::new(caniwin::Outcome::Draw));
        // SAFETY: `fill` initialised every element.
        let outcomes = unsafe { outcomes.assume_init_mut() };
        let result = table.probe_masks(pools, remaining, outcomes);
        result.map_err(|error| report_probe_error(error, bad_index))
    })
}

/// Looks up the labels of `count` positions in a table of distances. Does not allocate.
///
/// `pools`, `remaining` and `bad_index` are as in `caniwin_probe_many`. If the lookup of a position
/// fails, the labels before it are written.
///
/// # Safety
///
/// `pools`, `remaining` and `labels` must point to `count` values each, and must not overlap. They
/// may be null if `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_label_positions(
    table: Option<&Table>,
    pools: *const u64,
    remaining: *const i32,
    count: usize,
    labels: *mut Label,
    bad_index: Option<&mut MaybeUninit<usize>>,
) -> Status {
    catch_errors(|| {
        let table = borrow_table(table)?;
        // SAFETY: the caller guarantees `count` masks.
        let pools = unsafe { borrow_slice(pools, count) }?;
        // SAFETY: the caller guarantees `count` amounts.
        let remaining = unsafe { borrow_slice(remaining, count) }?;
        // SAFETY: the caller guarantees space for `count` labels.
        let labels = unsafe { borrow_output_slice(labels, count) }?;
        let result = write_labels(table, pools, remaining, labels);
        result.map_err(|error| report_probe_error(error, bad_index))
    })
}

/// Labels the positions one chunk at a time, and converts each label to its C layout.
fn write_labels(
    table: &caniwin::Table<&[u8]>,
    pools: &[u64],
    remaining: &[i32],
    labels: &mut [MaybeUninit<Label>],
) -> Result<(), ProbeError> {
    let mut buffer = [caniwin::Label::default(); LABELS_PER_CHUNK];
    for first_row in (0..labels.len()).step_by(LABELS_PER_CHUNK) {
        let rows = first_row..labels.len().min(first_row + LABELS_PER_CHUNK);
        let chunk = &mut buffer[..rows.len()];
        let result = table.label_masks(&pools[rows.clone()], &remaining[rows.clone()], chunk);
        let labelled_count = result.map_or_else(|error| error.index, |()| rows.len());
        for (output, &label) in labels[rows].iter_mut().zip(&chunk[..labelled_count]) {
            output.write(label.into());
        }
        result.map_err(|error| ProbeError { index: first_row + error.index, ..error })?;
    }
    Ok(())
}

/// Writes the index of `error` to `bad_index`, unless it is null, and returns the status.
fn report_probe_error(error: ProbeError, bad_index: Option<&mut MaybeUninit<usize>>) -> Status {
    if let Some(bad_index) = bad_index {
        bad_index.write(error.index);
    }
    error.error.into()
}
