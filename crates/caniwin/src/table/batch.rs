//! The driver that bulk queries share: it splits the positions into chunks, and reports errors by
//! index.

use crate::{Error, Pool, Position, ProbeError};

/// A query that has a fast path for a chunk of positions.
pub(super) trait BatchQuery {
    type Answer;

    /// The maximum count of positions in a call of [`answer_chunk`](Self::answer_chunk).
    const CHUNK_LEN: usize;

    /// Answers all of `positions`, or returns `None` if the fast path does not apply to them.
    /// Implementations are `#[inline(always)]`, so that they are also compiled for AVX2.
    fn answer_chunk(
        &self,
        positions: impl Iterator<Item = Position> + Clone,
        answers: &mut [Self::Answer],
    ) -> Option<()>;

    /// Answers one position. This is the fallback for a chunk that the fast path rejects.
    fn answer_position(&self, position: Position) -> Result<Self::Answer, Error>;
}

/// Sets `answers[i]` to the answer for `positions[i]`.
pub(super) fn answer_positions<Q: BatchQuery>(
    query: &Q,
    positions: &[Position],
    answers: &mut [Q::Answer],
) -> Result<(), ProbeError> {
    ensure_equal_lengths(positions.len(), answers.len())?;
    let chunks = positions.chunks(Q::CHUNK_LEN).map(|chunk| chunk.iter().copied());
    dispatch_chunks(query, chunks, answers)
}

/// Sets `answers[i]` to the answer for the pool `pool_masks[i]` with the amount `remaining[i]`.
pub(super) fn answer_masks<Q: BatchQuery>(
    query: &Q,
    pool_masks: &[u64],
    remaining: &[i32],
    answers: &mut [Q::Answer],
) -> Result<(), ProbeError> {
    ensure_equal_lengths(pool_masks.len(), remaining.len())?;
    ensure_equal_lengths(pool_masks.len(), answers.len())?;
    let to_position = |(&mask, &remaining)| Position::new(Pool::from_bits(mask), remaining);
    let chunks = pool_masks
        .chunks(Q::CHUNK_LEN)
        .zip(remaining.chunks(Q::CHUNK_LEN))
        .map(|(pool_masks, remaining)| pool_masks.iter().zip(remaining).map(to_position));
    dispatch_chunks(query, chunks, answers)
}

/// Calls [`answer_chunks`], compiled for AVX2 if the processor supports it.
fn dispatch_chunks<Q: BatchQuery>(
    query: &Q,
    position_chunks: impl Iterator<Item = impl Iterator<Item = Position> + Clone>,
    answers: &mut [Q::Answer],
) -> Result<(), ProbeError> {
    #[cfg(all(feature = "std", any(target_arch = "x86", target_arch = "x86_64")))]
    if std::is_x86_feature_detected!("avx2") && std::is_x86_feature_detected!("bmi2") {
        #[expect(unsafe_code, reason = "a SIMD crate would more than double an app's build time")]
        // SAFETY: the processor supports both of the target features that the function enables.
        return unsafe { answer_chunks_with_avx2(query, position_chunks, answers) };
    }
    answer_chunks(query, position_chunks, answers)
}

#[cfg(all(feature = "std", any(target_arch = "x86", target_arch = "x86_64")))]
#[target_feature(enable = "avx2,bmi2")]
fn answer_chunks_with_avx2<Q: BatchQuery>(
    query: &Q,
    position_chunks: impl Iterator<Item = impl Iterator<Item = Position> + Clone>,
    answers: &mut [Q::Answer],
) -> Result<(), ProbeError> {
    answer_chunks(query, position_chunks, answers)
}

// Always inlined, so that it is compiled with the target features of its caller.
#[inline(always)]
fn answer_chunks<Q: BatchQuery>(
    query: &Q,
    position_chunks: impl Iterator<Item = impl Iterator<Item = Position> + Clone>,
    answers: &mut [Q::Answer],
) -> Result<(), ProbeError> {
    let chunks = position_chunks.zip(answers.chunks_mut(Q::CHUNK_LEN));
    for (chunk_index, (positions, answers)) in chunks.enumerate() {
        if query.answer_chunk(positions.clone(), answers).is_some() {
            continue;
        }
        for (offset, (position, answer)) in positions.zip(answers).enumerate() {
            let index = chunk_index * Q::CHUNK_LEN + offset;
            *answer =
                query.answer_position(position).map_err(|error| ProbeError { index, error })?;
        }
    }
    Ok(())
}

fn ensure_equal_lengths(first_len: usize, second_len: usize) -> Result<(), ProbeError> {
    if first_len == second_len {
        Ok(())
    } else {
        Err(ProbeError { index: first_len.min(second_len), error: Error::UnequalLengths })
    }
}
