# shellcheck shell=bash disable=SC2154
# Sourced by `test-packages`, in an empty directory. Tests the Python reader in docs/format.md.

extract_code_blocks format reader.py
mypy --strict reader.py
cp "$repo/.ci/test_reference_reader.py" .
TABLES_DIRECTORY=$repo/tables python3 -m unittest test_reference_reader
