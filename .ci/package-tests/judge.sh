# shellcheck shell=bash disable=SC2154
# Sourced by `test-packages` in an empty directory.

extract_code_blocks judge solution.py solution.cpp wrapper.py
caniwin check solution.cpp
caniwin check solution.py --max 12
caniwin check --max 12 -- sh -c '../search | cut -d " " -f 3'
caniwin check --max 12 --case-limit 60 -- python3 wrapper.py

# The ignored tests: those that need another language's toolchain, and the slow ones.
# The filters exclude any ignored tests of the other subcommands.
(cd "$repo" && cargo test --locked --test source_files --test cli -- --ignored \
  cpp:: go:: java:: javascript:: python:: check:: --skip unknown_memory)

drivers=$repo/crates/caniwin-judge/src/build/drivers
rustfmt --edition 2024 --check "$drivers/caniwin_driver.rs"
gofmt -d "$drivers" | diff /dev/null -
