//! The solved tables of the game "Can I Win", as bytes. The `caniwin` crate reads them.
//!
//! The linker removes the tables that a program does not use.

#![no_std]

macro_rules! embed_table {
    ($(#[$attribute:meta])* $name:ident = $file:literal) => {
        $(#[$attribute])*
        // An array instead of a slice, so that constants in other crates share one copy of the bytes.
        pub static $name: [u8; include_bytes!($file).len()] = *include_bytes!($file);
    };
}

embed_table! {
    /// Every opening in LeetCode's range, m <= 20.
    OPENINGS_20 = "openings-20.ciw"
}

embed_table! {
    /// Every opening with m <= 32.
    OPENINGS_32 = "openings-32.ciw"
}

embed_table! {
    /// The outcome of every position whose pool is a subset of `1..=20`.
    POSITIONS_20 = "positions-20.ciw"
}

embed_table! {
    /// The distance of every position whose pool is a subset of `1..=20`. It needs the feature
    /// `distances`.
    #[cfg(feature = "distances")]
    DISTANCES_20 = "distances-20.ciw"
}
