# shellcheck shell=bash disable=SC2154
# Tests the Python packages. Sourced by `test-packages`, in an empty directory.

# Asserts that the file name of the wheel $1 has the manylinux tag that auditwheel computes.
assert_manylinux_tag() {
  local tag
  tag=$(auditwheel show "$1" | grep --only-matching 'manylinux_[0-9a-z_]*' | sed -n 1p)
  [[ $1 == *"$tag"* ]]
}

# Installs the wheel into a virtual environment named after the interpreter $1, and runs the tests.
test_wheel() {
  "$1" -m venv "$1"
  "$1/bin/pip" install --quiet --no-index --only-binary caniwin --find-links "$dist/python" caniwin
  "$1/bin/pip" install --quiet pytest numpy
  "$1/bin/pytest" --quiet test_*.py
}

# The recipe must write reproducible, distinct and balanced rows, which the command reads back.
test_dataset_recipe() {
  python3/bin/python dataset.py >dataset.csv
  python3/bin/python dataset.py | cmp dataset.csv -
  [[ $(head --lines 1 dataset.csv) == mask,remaining,outcome,distance,best_pick,winning_picks ]]
  (($(tail --lines +2 dataset.csv | cut -d , -f 1,2 | sort --unique | wc -l) == 1000))
  (($(grep --count ,win, dataset.csv) == 500))
  (($(grep --count ,loss, dataset.csv) == 500))
  caniwin batch --audit dataset.csv

  # With one wrong outcome the audit must exit with 1, which shows that it checks the column.
  sed '0,/,win,/s//,loss,/' dataset.csv >mislabelled.csv
  local audit_status=0
  caniwin batch --audit mislabelled.csv || audit_status=$?
  ((audit_status == 1))
}

# The two builds share a target directory. The sdist must be first: its files have old timestamps,
# so cargo would reuse the other build's output for it.
test_installation_from_source() {
  python3 -m venv source
  local source
  for source in "$dist"/python/*.tar.gz "git+file://$repo#subdirectory=crates/caniwin-py"; do
    CARGO_TARGET_DIR=$PWD/target source/bin/pip install --quiet --force-reinstall --no-cache-dir "$source"
    assert_example_output source/bin/python main.py
  done
}

twine check --strict "$dist"/python/*
for wheel in "$dist"/python/*.whl; do assert_manylinux_tag "$wheel"; done

cp "$repo"/crates/caniwin-py/tests/*.py "$repo/crates/caniwin-solve/tests/cases.tsv" .
test_wheel python3
test_wheel python3.14t

python3/bin/python -m doctest "$repo/docs/python.md"
sed '1,/^$/d' python3/lib/*/site-packages/caniwin-*.dist-info/METADATA >description.md
assert_readme_matches_docs python description.md

extract_code_blocks python main.py dataset.py workers.py workers.txt
python3/bin/pip install --quiet mypy
python3/bin/stubtest caniwin._native
python3/bin/mypy --strict main.py dataset.py workers.py
python3/bin/python workers.py | diff workers.txt -
test_dataset_recipe
test_installation_from_source
