# shellcheck shell=bash disable=SC2154
# Tests the C package. Sourced by `test-packages`, in an empty directory.

export PKG_CONFIG_PATH=$dist/c/lib/pkgconfig
read -ra shared_flags <<<"$(pkg-config --cflags --libs caniwin) -Wl,-rpath,$dist/c/lib"
read -ra static_flags <<<"$(pkg-config --cflags caniwin) $dist/c/lib/libcaniwin.a -Wl,--gc-sections"
read -ra fully_static_flags <<<"-static $(pkg-config --static --cflags --libs caniwin) -Wl,--gc-sections"
warning_flags=(-Wall -Wextra -Wpedantic -Werror)
valgrind=(valgrind --quiet --error-exitcode=1 --leak-check=full)
c_tests=$repo/crates/caniwin-c/tests

# Runs the first example and the tests, compiled by the command in the arguments.
test_with_compiler() {
  "$@" "${warning_flags[@]}" main.c -x none "${shared_flags[@]}" -o main
  assert_example_output "${valgrind[@]}" ./main
  local program
  for program in test_tables test_batch test_games; do
    "$@" "${warning_flags[@]}" "$c_tests/$program.c" -x none "${static_flags[@]}" -o "$program"
  done
  "${valgrind[@]}" ./test_tables cases.txt positions-21.ciw
  "${valgrind[@]}" ./test_batch
  "${valgrind[@]}" ./test_games "$repo/crates/caniwin-solve/tests/cases.tsv"
}

# Compiles the example $1.c with the other arguments as link flags, and compares its output with $1.txt.
test_example() {
  cc -std=c99 "${warning_flags[@]}" "$1.c" "${@:2}" -o "$1"
  "./$1" | diff "$1.txt" -
}

# Prints the names of the caniwin shared libraries that the program $1 loads.
list_caniwin_dependencies() {
  readelf --dynamic "$1" | awk '/NEEDED.*libcaniwin/ { print $NF }'
}

# Prints the bytes of code and data in the program $1.
get_program_size() {
  size "$1" | awk 'NR == 2 { print $1 + $2 }'
}

# Builds main.c with the CMakeLists.txt in the directory $1, against the package in `relocated`.
build_with_cmake() {
  cp main.c "$1"
  cmake -S "$1" -B "$1/build" -DCMAKE_PREFIX_PATH="$PWD/relocated"
  cmake --build "$1/build"
}

test_cmake_package() {
  cp --archive "$dist/c" relocated
  if grep --recursive --fixed-strings "$repo" relocated/lib/{cmake,pkgconfig}; then return 1; fi

  mkdir cmake-example
  mv CMakeLists.txt cmake-example
  build_with_cmake cmake-example
  assert_example_output cmake-example/build/app

  cp --recursive "$c_tests/cmake" cmake-test
  build_with_cmake cmake-test
  cmake --install cmake-test/build --prefix installed
  # The installed programs must run without the package and the build directory.
  rm --recursive relocated cmake-test
  assert_example_output installed/bin/app_shared
  assert_example_output installed/bin/app_static
  [[ $(list_caniwin_dependencies installed/bin/app_shared) == "[libcaniwin.so.0]" ]]
  [[ -z $(list_caniwin_dependencies installed/bin/app_static) ]]
  # main.c uses the table of positions (2.9 MB). The linker must drop the table of distances.
  (($(get_program_size installed/bin/app_static) < 4000000))
}

# Statically links the program `app`, whose `main` returns the expression $1.
link_expression() {
  cc -O2 -x c - -x none "${static_flags[@]}" -o app <<END
#include <caniwin.h>
bool won;
int32_t distance;
caniwin_outcome outcome;
caniwin_position position;
caniwin_label label;
caniwin_table *table;
caniwin_game game;
caniwin_state state;
caniwin_game_analysis analysis;
int main(int argc, char **argv) { return $1; }
END
}

# Asserts that the expression $3 adds at most $1 bytes to a program. $2 is `solver` if the program
# must contain the solver, and `no-solver` if it must not.
assert_link_cost() {
  link_expression "$3"
  local added_bytes contents
  added_bytes=$(($(get_program_size app) - empty_program_size))
  contents=$(nm app | awk '/caniwin_solve/ { found = 1 } END { print found ? "solver" : "no-solver" }')
  ((0 < added_bytes && added_bytes <= $1))
  [[ $contents == "$2" ]]
}

# The table of positions is 2.9 MB, so each limit leaves no space for a table that is not used.
test_static_link_omits_unused_code_and_tables() {
  link_expression argc
  empty_program_size=$(get_program_size app)
  local distances_size
  distances_size=$(wc --bytes <"$repo/tables/distances-20.ciw")
  assert_link_cost 4000 no-solver \
    '*caniwin_status_message(caniwin_can_i_win(argc, argc, &won) + caniwin_probe_opening(argc, argc, &outcome))'
  assert_link_cost 4000 no-solver \
    '*caniwin_status_message(caniwin_table_can_i_win(caniwin_builtin_openings(), argc, argc, &won))'
  assert_link_cost 2900000 no-solver 'caniwin_probe(caniwin_builtin_positions(), position, &outcome)'
  assert_link_cost $((distances_size + 40000)) no-solver \
    'caniwin_probe_distance(caniwin_builtin_distances(), position, &distance)'
  assert_link_cost 500000 no-solver \
    'caniwin_table_map(*argv, &table) + caniwin_label_positions(table, 0, 0, 0, &label, 0)'
  assert_link_cost 500000 no-solver 'caniwin_game_state(&game, 0, 0, &state)'
  assert_link_cost 1000000 solver 'caniwin_game_analyze(&game, 0, 0, 0, &analysis)'
}

assert_readme_matches_docs c "$dist/c/README.md"
extract_code_blocks c main.c CMakeLists.txt {game,labels,embed}.{c,txt} embed.sh

test_with_compiler cc -x c -std=c99
test_with_compiler c++ -x c++ -std=c++11
cc -std=c99 "${warning_flags[@]}" "$c_tests/test_address_limit.c" "${static_flags[@]}" -o test_address_limit
./test_address_limit

test_example game "${shared_flags[@]}"
[[ $(list_caniwin_dependencies game) == "[libcaniwin.so.0]" ]]
test_example labels "${shared_flags[@]}"
bash -e embed.sh
test_example embed "${fully_static_flags[@]}"

test_cmake_package
test_static_link_omits_unused_code_and_tables
