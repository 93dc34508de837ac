# shellcheck shell=bash disable=SC2154
# Sourced by `test-packages`, in an empty directory.

# Check the release archive, which `test-packages` has unpacked.
for licence in LICENSE-{APACHE,MIT}; do cmp "$archive/$licence" "$repo/$licence"; done
bash -c 'source "$1" && complete -p caniwin' - "$archive/completions/caniwin.bash"
for script in _caniwin caniwin.{elv,fish,ps1}; do grep --quiet analyze "$archive/completions/$script"; done

# Check `cargo install`. A debug build suffices, because the archive has the optimised one.
cargo install --quiet --locked --debug --root . --git "file://$repo" caniwin-cli
bin/caniwin query 10 11 | diff <(echo false) -
