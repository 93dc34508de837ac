//! The outcomes of a subtraction game, one bit for each amount, and the period with which they repeat.
//!
//! An outcome depends only on the outcomes of the previous `L` amounts, where `L` is the largest
//! number. So once a *window* of `L` consecutive outcomes has occurred twice, all later outcomes repeat.

use std::ops::Range;
use std::sync::Arc;

use caniwin::{Ending, Outcome, Pick};

use crate::Error;
use crate::context::SolveContext;
use crate::memory_limit::reserve_capacity;
use crate::progress::ProgressReporter;

const WORD_BITS: usize = u64::BITS as usize;
/// The zero words before the amount 0, so that no pick leads outside the bitset. A negative amount
/// is a terminal position, and so is not lost.
const PADDING_WORDS: usize = (Pick::MAX as usize).div_ceil(WORD_BITS);
const PADDING_BITS: usize = PADDING_WORDS * WORD_BITS;
/// The words that cover every amount up to [`i32::MAX`].
const MAX_SOLVED_WORDS: usize = (1 << 31) / WORD_BITS;
const WORDS_PER_REPORT: usize = 1 << 14;

/// From the total `start` on, outcomes repeat every `length` totals.
///
/// `length` is the smallest possible, and `start` is the smallest positive total for that length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Period {
    /// The first total of the repeating pattern.
    pub start: i32,
    /// The number of totals in the pattern.
    pub length: i32,
}

/// The outcome of each amount, up to the largest amount queried or until the period is found.
#[derive(Clone, Debug)]
pub struct OutcomeTable {
    /// In ascending order. Never empty.
    pub numbers: Vec<i32>,
    pub ending: Ending,
    pub period: Option<Period>,
    /// Bit `PADDING_BITS + amount` is set if `amount` is lost. It is shared with the
    /// [`Totals`](crate::Totals) of the game, because it can take 256 MiB.
    loss_words: Arc<Vec<u64>>,
}

impl OutcomeTable {
    pub fn new(numbers: Vec<i32>, ending: Ending) -> Self {
        Self { numbers, ending, period: None, loss_words: Arc::new(vec![0; PADDING_WORDS]) }
    }

    pub fn get_largest_number(&self) -> i32 {
        self.numbers[self.numbers.len() - 1]
    }

    pub fn memory_usage(&self) -> u64 {
        size_of_val(&self.loss_words[..]) as u64
    }

    fn solved_word_count(&self) -> usize {
        self.loss_words.len() - PADDING_WORDS
    }

    /// Returns whether the outcome of the non-negative `amount` is solved or follows from the period.
    #[inline]
    pub fn covers(&self, amount: i32) -> bool {
        self.period.is_some() || amount as usize / WORD_BITS < self.solved_word_count()
    }

    /// Returns the outcome of `amount`, which must be covered or negative.
    #[inline]
    pub fn get_outcome(&self, amount: i32) -> Outcome {
        let solved_amount = match self.period {
            _ if amount <= 0 => return self.ending.result(0),
            Some(Period { start, length }) if amount > start => start + (amount - start) % length,
            _ => amount,
        };
        Outcome::win_if(!read_loss_bit(&self.loss_words, solved_amount))
    }

    /// Returns whether picking `number` is legal and wins, with the covered `amount` remaining.
    #[inline]
    pub fn is_winning_pick(&self, amount: i32, number: i32) -> bool {
        self.ending.allows(number, amount) && self.get_outcome(amount - number) == Outcome::Loss
    }

    /// Iterates over the numbers that win, with the positive and covered `amount` remaining.
    pub fn iter_winning_numbers(&self, amount: i32) -> impl Iterator<Item = i32> {
        // Whole periods are subtracted once, as far as every pick stays within the pattern.
        let mut solved_amount = amount;
        if let Some(Period { start, length }) = self.period {
            solved_amount -= (amount - start - self.get_largest_number()).max(0) / length * length;
        }
        let words = &self.loss_words[..];
        self.numbers.iter().copied().filter(move |&number| {
            if number < solved_amount {
                read_loss_bit(words, solved_amount - number)
            } else {
                self.is_winning_pick(solved_amount, number)
            }
        })
    }

    /// Solves until the table covers `amount`. `other_bytes` is the memory that the backend uses
    /// beside this table.
    pub fn extend_to(
        &mut self,
        amount: i32,
        other_bytes: u64,
        context: &mut SolveContext<'_>,
    ) -> Result<(), Error> {
        while !self.covers(amount) {
            // Doubling keeps the total cost of the period searches within twice that of the last.
            let initial_word_count = (4 * self.get_largest_number() as usize).div_ceil(WORD_BITS);
            let doubled_word_count =
                (2 * self.solved_word_count()).clamp(initial_word_count, MAX_SOLVED_WORDS);
            let sufficient_word_count = amount as usize / WORD_BITS + 1;
            match self.grow(doubled_word_count, other_bytes, context) {
                Err(Error::TooLarge { .. }) if sufficient_word_count < doubled_word_count => {
                    self.grow(sufficient_word_count, other_bytes, context)?;
                }
                result => result?,
            }
        }
        Ok(())
    }

    /// Solves `solved_word_count` words in total, and searches them for the period.
    fn grow(
        &mut self,
        solved_word_count: usize,
        other_bytes: u64,
        context: &mut SolveContext<'_>,
    ) -> Result<(), Error> {
        let word_count = PADDING_WORDS + solved_word_count;
        let new_bytes = (word_count * size_of::<u64>()) as u64;
        context.reserve_memory(new_bytes + self.memory_usage() + other_bytes)?;
        let mut words = Vec::new();
        reserve_capacity(&mut words, word_count as u64)?;
        words.extend_from_slice(&self.loss_words);

        // A unit of progress is one word, either solved or searched.
        let progress = &mut context.progress;
        progress.expect_work((word_count - words.len() + solved_word_count) as u64);
        while words.len() < word_count {
            let chunk_length = WORDS_PER_REPORT.min(word_count - words.len());
            self.append_words(&mut words, chunk_length);
            progress.report_work(chunk_length as u64)?;
        }
        self.period = find_period(&words, self.get_largest_number() as usize, progress)?;
        self.loss_words = Arc::new(words);
        Ok(())
    }

    /// Solves the next `word_count` words of the bitset `words`.
    fn append_words(&self, words: &mut Vec<u64>, word_count: usize) {
        let small_numbers = self.numbers.iter().take_while(|&&number| number < WORD_BITS as i32);
        let small_number_mask = small_numbers.fold(0u64, |mask, number| mask | 1 << number);
        let last_terminal_amount = self.ending.terminal_margin(self.get_largest_number());
        let terminal_end = PADDING_BITS + (last_terminal_amount + 1) as usize;

        for _ in 0..word_count {
            let first_bit = words.len() * WORD_BITS;
            let terminal_count = terminal_end.saturating_sub(first_bit) as u32;
            let mut wins = !u64::MAX.unbounded_shl(terminal_count);
            // An amount is won if a pick leads to a loss in an earlier word...
            for &number in &self.numbers {
                wins |= read_word(words, first_bit - number as usize);
            }
            // ...or in this word, where the lowest undecided amount is always lost.
            let mut undecided = if small_number_mask == 0 { 0 } else { !wins };
            while undecided != 0 {
                wins |= small_number_mask << undecided.trailing_zeros();
                undecided &= (undecided - 1) & !wins;
            }
            words.push(!wins);
        }
    }
}

/// Returns whether the non-negative `amount` is lost in the bitset `words`.
#[inline]
fn read_loss_bit(words: &[u64], amount: i32) -> bool {
    let bit_index = PADDING_BITS + amount as usize;
    words[bit_index / WORD_BITS] >> (bit_index % WORD_BITS) & 1 == 1
}

/// Returns the 64 bits of `words` from `bit_index` on. Bits past the end are 0.
#[inline]
fn read_word(words: &[u64], bit_index: usize) -> u64 {
    let word_index = bit_index / WORD_BITS;
    let high_word = words.get(word_index + 1).copied().unwrap_or(0);
    let word_pair = u128::from(high_word) << WORD_BITS | u128::from(words[word_index]);
    (word_pair >> (bit_index % WORD_BITS)) as u64
}

/// Returns the highest index in `bit_indices` whose bit differs from the bit `shift` indices later.
fn find_last_difference(words: &[u64], bit_indices: Range<usize>, shift: usize) -> Option<usize> {
    let mut end = bit_indices.end;
    while end > bit_indices.start {
        // The padding keeps `start` from becoming negative.
        let start = end - WORD_BITS;
        let differences = read_word(words, start) ^ read_word(words, start + shift);
        if let Some(offset) = differences.highest_one() {
            return Some(start + offset as usize).filter(|index| bit_indices.contains(index));
        }
        end = start;
    }
    None
}

/// Returns the period of the amounts from 1 on, if the last window of `words` has an earlier copy.
fn find_period(
    words: &[u64],
    window_length: usize,
    progress: &mut ProgressReporter<'_>,
) -> Result<Option<Period>, Error> {
    let first_bit = PADDING_BITS + 1;
    let end_bit = words.len() * WORD_BITS;
    // The last word of the window is compared first, which rejects most candidates.
    let suffix_mask = u64::MAX << WORD_BITS.saturating_sub(window_length);
    let suffix = words[words.len() - 1] & suffix_mask;
    let is_copy = |&copy_end: &usize| {
        let copy = copy_end - window_length..copy_end;
        read_word(words, copy_end - WORD_BITS) & suffix_mask == suffix
            && find_last_difference(words, copy, end_bit - copy_end).is_none()
    };

    // The nearest copy gives the smallest length.
    let mut copy_ends = first_bit + window_length..end_bit;
    while !copy_ends.is_empty() {
        let chunk_start = copy_ends.end - copy_ends.len().min(WORDS_PER_REPORT * WORD_BITS);
        if let Some(copy_end) = (chunk_start..copy_ends.end).rfind(is_copy) {
            let length = end_bit - copy_end;
            let last_aperiodic_bit = find_last_difference(words, first_bit..copy_end, length);
            let start = last_aperiodic_bit.map_or(first_bit, |bit| bit + 1) - PADDING_BITS;
            return Ok(Some(Period { start: start as i32, length: length as i32 }));
        }
        progress.report_work(((copy_ends.end - chunk_start) / WORD_BITS) as u64)?;
        copy_ends.end = chunk_start;
    }
    Ok(None)
}
