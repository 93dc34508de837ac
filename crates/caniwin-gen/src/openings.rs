//! Generates a table of openings.
//!
//! The opening `(m, total)` is the pool `1..=m` at slack `reach(m) - total`, so one plane holds one
//! total of every m.

use std::{iter, sync::Mutex};

use caniwin::format::{HEADER_LEN, Layout, opening_bit_index};
use caniwin::{Kind, reach};
use caniwin_kernel::{Deck, Layer, Plane, PoolAddress};

use crate::Error;
use crate::progress::{ProgressCallback, ProgressReporter};
use crate::resources::lock_ignoring_poison;
use crate::solve_plan::SolvePlan;

/// The pool `1..=m`.
struct OpeningPool {
    m: i32,
    address: PoolAddress,
}

/// Solves every slack and returns the table's bytes.
pub fn generate_table(
    plan: &SolvePlan,
    on_progress: ProgressCallback<'_>,
) -> Result<Vec<u8>, Error> {
    let layout = Layout { kind: Kind::Openings, max: plan.max as u8, levels: Default::default() };
    let mut table = vec![0; HEADER_LEN + layout.body_len().unwrap_or(0) as usize];

    let block_costs = plan.estimate_block_costs();
    let total_cost = block_costs.iter().sum::<u64>() * plan.compute_deck_size().block_count();
    let reporter = ProgressReporter::new(total_cost, on_progress);

    let deck = plan.build_deck();
    let pools = locate_opening_pools(&deck, plan.max);
    let passes = Mutex::new(plan.iter_passes());
    let body = Mutex::new(&mut table[HEADER_LEN..]);
    plan.run_workers(&deck, &|mut worker| {
        for slacks in iter::from_fn(|| lock_ignoring_poison(&passes).next()) {
            let planes: Vec<Plane> = slacks.clone().map(Plane::new).collect();
            let block_cost: u64 = slacks.map(|slack| block_costs[slack as usize]).sum();
            worker.solve_pass(&planes, &mut |layer| {
                record_wins(layer, &planes, &pools, &mut lock_ignoring_poison(&body));
                reporter.advance(block_cost * layer.block_count as u64);
            });
        }
        Ok(())
    })?;
    layout.write_header(&mut table)?;
    Ok(table)
}

fn locate_opening_pools(deck: &Deck, max: i32) -> Vec<OpeningPool> {
    let locate_pool = |m: i32| {
        let picks: Vec<i32> = (m + 1..=max).collect();
        Some(OpeningPool { m, address: deck.place(&picks)? })
    };
    (1..=max).filter_map(locate_pool).collect()
}

/// Sets the bit in `body` of each won opening whose pool is in `layer`.
fn record_wins(layer: &Layer<'_>, planes: &[Plane], pools: &[OpeningPool], body: &mut [u8]) {
    for pool in pools {
        for (plane_index, plane) in planes.iter().enumerate() {
            let Some(is_lost) = layer.lost(pool.address, plane_index) else { break };
            let total = reach(pool.m) - plane.slack;
            if total > 0 && !is_lost {
                let bit_index = opening_bit_index(pool.m, total);
                body[bit_index / 8] |= 1 << (bit_index % 8);
            }
        }
    }
}
