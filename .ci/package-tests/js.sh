# shellcheck shell=bash disable=SC2154
# Tests the npm package. `test-packages` sources this file in a new directory.

npm install --silent --prefix . "$dist"/js/*.tgz
for tool in @rollup @vue esbuild jest playwright-core rollup vite vite7 vitest webpack; do
  ln -s "$repo/node_modules/$tool" node_modules/
done
cp "$repo"/crates/{caniwin-js/tests/*,caniwin-solve/tests/cases.tsv} "$repo"/tables/{openings-32,distances-20}.ciw .
caniwin generate positions --max 24 --out positions-24.ciw

assert_readme_matches_docs javascript node_modules/caniwin/README.md
examples=(main.cjs solver.mjs many.mjs distances.mjs)
extract_code_blocks javascript main.mjs "${examples[@]}"
assert_example_output node main.mjs
for example in "${examples[@]}"; do
  # Each `console.log` line ends in a comment that contains its expected output.
  node "$example" | diff <(sed -n 's|^console.log.*; // ||p' "$example") -
done
"$repo/node_modules/.bin/tsc" --noEmit --strict --checkJs --module nodenext main.mjs "${examples[@]}"
node --test --test-concurrency=1 ./*.test.mjs
