# shellcheck shell=bash disable=SC2154
# Tests the Rust crates as an app's dependencies. `test-packages` sources this file in an empty directory.

readonly MAX_OPENINGS_SIZE_BYTES=4000

# Prints the size of the code and data of a release build that prints the Rust expression $1.
measure_app_size() {
  echo "fn main() { let n = std::env::args().count() as i32; println!(\"{}\", $1); }" >src/main.rs
  cargo build --quiet --release && size target/release/app | awk 'NR == 2 { print $1 + $2 }'
}

cargo init --quiet --vcs none --name app
extract_code_blocks rust main.rs distances.rs solve.rs profile.toml
mv main.rs src/main.rs

# With default features, the app compiles no procedural macro.
cargo add --quiet caniwin --git "file://$repo"
assert_example_output cargo run --quiet
cargo tree >dependencies.txt
if grep proc-macro dependencies.txt; then exit 1; fi

# The example of the solver, with the documented debug profile.
cargo add --quiet caniwin-solve --git "file://$repo"
cat profile.toml >>Cargo.toml
mv solve.rs src/main.rs
cargo run --quiet | diff <(echo '[1, 2, 5]') -
cargo remove --quiet caniwin-solve

# Every LeetCode case, from the Git dependency and then from the packaged crates.
cp "$repo/.ci/app.rs" src/main.rs
cargo run --quiet <cases.txt
for archive_path in "$dist"/rust/caniwin-{tables-,}[0-9]*.crate; do tar xf "$archive_path"; done
assert_readme_matches_docs rust caniwin-[0-9]*/rust.md
mkdir .cargo
echo "patch.crates-io.caniwin-tables.path = '$(echo caniwin-tables-*)'" >.cargo/config.toml
cargo add --quiet caniwin --path caniwin-[0-9]*
cargo run --quiet <cases.txt

# An app that only calls `can_i_win` links none of the large tables.
baseline_size=$(measure_app_size 'n > 1')
openings_size=$(measure_app_size 'caniwin::can_i_win(n, n * n) == Ok(true)')
((baseline_size < openings_size && openings_size - baseline_size <= MAX_OPENINGS_SIZE_BYTES))

# The example of distances needs neither `std` nor `alloc` from the crate.
cargo add --quiet caniwin --path caniwin-[0-9]* --no-default-features --features distances
cp distances.rs src/main.rs
cargo run --quiet
