//! Keeps solved backends between queries, within the memory limit.

use std::sync::Mutex;

use caniwin::{Ending, Outcome, State};
use caniwin_kernel::Sweep;
use lru::LruCache;

use crate::backend::Backend;
use crate::memory_limit::get_usable_os_memory;
use crate::position::ReducedPosition;

/// The most backends that are kept beside the latest.
const MAX_OLDER_COUNT: usize = 1 << 14;
/// The most bytes that are kept beside the latest backend, if the caller has set no memory limit.
const DEFAULT_MAX_OLDER_BYTES: u64 = 1 << 30;
/// The number of recently used backends that are scanned for one whose root is an ancestor of the
/// queried position.
const ANCESTOR_SCAN_LENGTH: usize = 16;
/// The operating system's limits are read each time this many bytes have been cached.
const OS_CHECK_INTERVAL_BYTES: u64 = 1 << 20;
/// The largest sweep that is kept. Allocating a small sweep takes longer than solving in it.
const MAX_SPARE_SWEEP_BYTES: u64 = 4 << 20;

/// Identifies what a backend has solved.
#[derive(Clone, PartialEq, Eq, Hash)]
enum CacheKey {
    SubtractionGame { numbers: Vec<i32>, ending: Ending },
    Position(ReducedPosition),
}

impl CacheKey {
    fn new(backend: &Backend) -> Self {
        match backend {
            Backend::Subtraction(backend) => Self::SubtractionGame {
                numbers: backend.outcomes.numbers.clone(),
                ending: backend.outcomes.ending,
            },
            Backend::Kernel(backend) => Self::Position(backend.root.clone()),
            Backend::Multiset(backend) => Self::Position(backend.root.clone()),
            Backend::Search(backend) => Self::Position(backend.root.clone()),
        }
    }
}

/// A least-recently-used cache of backends. A query takes its backend out, and inserts it again
/// when it ends.
#[derive(Default)]
pub struct SolverCache {
    /// The backend of the last query. It is outside `older`, so that consecutive queries on one
    /// game hash nothing.
    latest: Option<Backend>,
    /// Allocated for the second game.
    older: Option<LruCache<CacheKey, Backend>>,
    older_bytes: u64,
    bytes_since_os_check: u64,
    /// The kernel's working memory, which holds no results.
    pub spare_sweep: Option<Sweep>,
}

impl SolverCache {
    pub fn memory_usage(&self) -> u64 {
        self.older_bytes
            + self.latest.as_ref().map_or(0, Backend::memory_usage)
            + self.spare_sweep.as_ref().map_or(0, Sweep::memory_usage)
    }

    pub fn get_latest(&self) -> Option<&Backend> {
        self.latest.as_ref()
    }

    /// Removes and returns the backend of the subtraction game with the free numbers of `state`.
    pub fn take_subtraction_game(&mut self, state: &State) -> Option<Backend> {
        let is_same_game = |backend: &mut Backend| matches!(backend, Backend::Subtraction(backend) if backend.is_game_of(state));
        self.latest.take_if(is_same_game).or_else(|| {
            let numbers = state.free().map(|card| card.number.get()).collect();
            self.take_older(&CacheKey::SubtractionGame { numbers, ending: state.ending() })
        })
    }

    /// Returns the outcome of `state`, which must have reuse, if the latest backend has solved it.
    pub fn look_up_reuse_outcome(&self, state: &State) -> Option<Outcome> {
        let Some(Backend::Subtraction(backend)) = &self.latest else { return None };
        let remaining = state.remaining();
        let is_solved =
            !state.is_over() && backend.is_game_of(state) && backend.outcomes.covers(remaining);
        is_solved.then(|| backend.outcomes.get_outcome(remaining))
    }

    /// Removes and returns a backend that [covers](Backend::covers) `position`.
    pub fn take_position(&mut self, position: &ReducedPosition) -> Option<Backend> {
        if let Some(backend) = self.latest.take_if(|backend| backend.covers(position)) {
            return Some(backend);
        }
        let mut recent_entries = self.older.as_ref()?.iter().take(ANCESTOR_SCAN_LENGTH);
        let key = match recent_entries.find(|(_, backend)| backend.covers(position)) {
            Some((key, _)) => key.clone(),
            None => CacheKey::Position(position.clone()),
        };
        self.take_older(&key)
    }

    fn take_older(&mut self, key: &CacheKey) -> Option<Backend> {
        let backend = self.older.as_mut()?.pop(key)?;
        self.older_bytes -= backend.memory_usage();
        Some(backend)
    }

    /// Makes `backend` the latest entry.
    pub fn insert(&mut self, backend: Backend) {
        let Some(previous) = self.latest.replace(backend) else { return };
        let previous_bytes = previous.memory_usage();
        self.older_bytes += previous_bytes;
        self.bytes_since_os_check += previous_bytes;
        let older = self.older.get_or_insert_with(LruCache::unbounded);
        if let Some(replaced) = older.put(CacheKey::new(&previous), previous) {
            self.older_bytes -= replaced.memory_usage();
        }
        if older.len() > MAX_OLDER_COUNT {
            self.evict_oldest();
        }
    }

    /// Frees what must not be kept between queries under `memory_limit`.
    pub fn enforce_limits(&mut self, memory_limit: u64) {
        self.spare_sweep.take_if(|sweep| sweep.memory_usage() > MAX_SPARE_SWEEP_BYTES);
        let mut max_older_bytes = DEFAULT_MAX_OLDER_BYTES;
        if memory_limit != u64::MAX {
            max_older_bytes = memory_limit;
            self.shrink_to(memory_limit);
        }
        if self.bytes_since_os_check >= OS_CHECK_INTERVAL_BYTES {
            self.bytes_since_os_check = 0;
            // The rest of the program keeps at least as much free memory as the older games use.
            max_older_bytes = max_older_bytes.min(get_usable_os_memory());
        }
        while self.older_bytes > max_older_bytes {
            self.evict_oldest();
        }
    }

    /// Frees memory, least recently used first, until at most `max_bytes` are in use.
    pub fn shrink_to(&mut self, max_bytes: u64) {
        while self.older_bytes > 0 && self.memory_usage() > max_bytes {
            self.evict_oldest();
        }
        if self.memory_usage() > max_bytes {
            self.spare_sweep = None;
        }
        if self.memory_usage() > max_bytes {
            self.latest = None;
        }
    }

    fn evict_oldest(&mut self) {
        if let Some((_, backend)) = self.older.as_mut().and_then(LruCache::pop_lru) {
            self.older_bytes -= backend.memory_usage();
        }
    }
}

/// The cache that the last [shared](crate::Solver::shared) solver left. No caller blocks on the
/// lock, because in a forked child a thread that no longer exists may hold it.
static SHARED_CACHE: Mutex<Option<SolverCache>> = Mutex::new(None);

/// Owns a solver's cache. If the cache is shared, dropping the guard returns it to the process.
#[derive(Default)]
pub struct CacheGuard {
    pub cache: SolverCache,
    is_shared: bool,
}

impl CacheGuard {
    /// Takes the process's shared cache, or creates an empty one if another solver has taken it.
    pub fn acquire_shared() -> Self {
        Self { cache: take_shared_cache().unwrap_or_default(), is_shared: true }
    }
}

impl Drop for CacheGuard {
    fn drop(&mut self) {
        if self.is_shared
            && let Ok(mut shared_cache) = SHARED_CACHE.try_lock()
        {
            *shared_cache = Some(std::mem::take(&mut self.cache));
        }
    }
}

/// Removes and returns the process's shared cache, unless a solver is using it.
pub fn take_shared_cache() -> Option<SolverCache> {
    SHARED_CACHE.try_lock().ok()?.take()
}
