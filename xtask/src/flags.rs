//! The command line of `cargo xtask`.

use std::path::PathBuf;

use crate::package::PackageKind;

xflags::xflags! {
    /// The project's development tasks.
    cmd xtask {
        /// Regenerate the tables, their test vectors and the chart of openings.
        cmd tables {
            /// Write nothing, and fail if a file is stale.
            optional --check
            /// Solve every row of openings-32.ciw, not only the rows to m = 24.
            optional --extended
        }

        /// Check formatting, run clippy and run the tests.
        cmd check {}

        /// Compare the openings above m = 20 with an independent search.
        cmd cross-check {
            /// The largest m, from 21 to 32 (default 32). Each thread needs 2^m bytes.
            optional --max m: i32
        }

        /// Time each feature beside its baseline.
        cmd bench {
            /// Any of generate, lookup, solve, batch (the default four), large, judge, bindings, page.
            repeated groups: String
            /// Instead, time the command beside this other build of `caniwin`.
            optional --compare-with program: PathBuf
        }

        /// Build the packages into target/dist.
        cmd package {
            /// Any of cli, rust, c, python, js, web (default: all).
            repeated packages: PackageKind
            /// A Python interpreter to build a wheel for (default python3). May be repeated.
            repeated --python program: String
        }

        /// Regenerate the C header.
        cmd header {
            /// Write nothing, and fail if the header is stale.
            optional --check
        }

        /// Build the web page into target/dist/web, and serve it on localhost.
        cmd web {
            /// The TCP port (default 8464). With 0, the system selects a free port.
            optional --port port: u16
        }
    }
}
