//! A zero-initialised buffer of words that uses huge pages when it is large.

use std::ops::{Deref, DerefMut};

const WORD_BYTES: u64 = size_of::<u64>() as u64;
const HUGE_PAGE_BYTES: u64 = 2 << 20;
const WORDS_PER_CACHE_LINE: usize = 8;

/// Zero-initialised 64-bit words that start on a cache line. A failed allocation does not abort.
pub struct AlignedBuffer(Storage);

enum Storage {
    /// The buffer is `words[start_index..]`.
    Heap { words: Vec<u64>, start_index: usize },
    /// The buffer is the first `word_count` words of `map`.
    #[cfg(feature = "os")]
    Mapped { map: memmap2::MmapMut, word_count: usize },
}

impl AlignedBuffer {
    /// The bytes that a buffer of `word_count` words occupies.
    pub fn required_bytes(word_count: u64) -> u64 {
        // For a small buffer, clearing a huge page costs more than the page faults that it saves.
        let bytes = word_count * WORD_BYTES;
        if bytes < HUGE_PAGE_BYTES / 2 { bytes } else { bytes.next_multiple_of(HUGE_PAGE_BYTES) }
    }

    /// Allocates `word_count` words. Returns `None` if the allocation fails.
    pub fn allocate(word_count: u64) -> Option<Self> {
        #[cfg(feature = "os")]
        if let byte_count @ HUGE_PAGE_BYTES.. = Self::required_bytes(word_count) {
            let map = memmap2::MmapMut::map_anon(byte_count.try_into().ok()?).ok()?;
            // This is only a hint. It fails on a Linux kernel without huge pages.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            return Some(Self(Storage::Mapped { map, word_count: word_count as usize }));
        }
        let word_count = usize::try_from(word_count).ok()?;
        let padded_count = word_count.checked_add(WORDS_PER_CACHE_LINE)?;
        let mut words: Vec<u64> = bytemuck::try_zeroed_vec(padded_count).ok()?;
        let word_address = words.as_ptr().addr() / size_of::<u64>();
        let start_index = word_address.next_multiple_of(WORDS_PER_CACHE_LINE) - word_address;
        words.truncate(start_index + word_count);
        Some(Self(Storage::Heap { words, start_index }))
    }
}

impl Deref for AlignedBuffer {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match &self.0 {
            Storage::Heap { words, start_index } => &words[*start_index..],
            #[cfg(feature = "os")]
            Storage::Mapped { map, word_count } => &bytemuck::cast_slice(map)[..*word_count],
        }
    }
}

impl DerefMut for AlignedBuffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        match &mut self.0 {
            Storage::Heap { words, start_index } => &mut words[*start_index..],
            #[cfg(feature = "os")]
            Storage::Mapped { map, word_count } => {
                &mut bytemuck::cast_slice_mut(map)[..*word_count]
            }
        }
    }
}
