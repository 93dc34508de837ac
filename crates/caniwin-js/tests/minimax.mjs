// A memoised minimax for the standard game. It shares no code with the package.

const MAX_M = 20;
const memo = new Map();

/** Lists the numbers in `mask` in ascending order. */
export function listNumbers(mask) {
  const allNumbers = Array.from({ length: MAX_M }, (_, index) => index + 1);
  return allNumbers.filter((number) => mask & (1 << (number - 1)));
}

/** Maps a result to a number that is higher for a faster win and for a slower loss. */
function computeScore({ outcome, distance }) {
  return { win: 100 - distance, draw: 0, loss: distance - 100 }[outcome];
}

/** Returns `{ outcome, distance, picks, line }`, in the format of `Table.analyze`. */
export function solvePosition(mask, remaining) {
  if (remaining <= 0) return { outcome: "loss", distance: 0, picks: [], line: [] };
  if (mask === 0) return { outcome: "draw", distance: null, picks: [], line: [] };
  const key = remaining * 2 ** MAX_M + mask;
  if (memo.has(key)) return memo.get(key);

  const solveChild = (pick) => solvePosition(mask ^ (1 << (pick - 1)), remaining - pick);
  const picks = listNumbers(mask).map((pick) => {
    const child = solveChild(pick);
    const outcome = { win: "loss", draw: "draw", loss: "win" }[child.outcome];
    return { pick, outcome, distance: outcome === "draw" ? null : child.distance + 1 };
  });
  // The sort is stable, so the smaller pick comes first among equal scores.
  picks.sort((first, second) => computeScore(second) - computeScore(first));
  const { pick, outcome, distance } = picks[0];
  const line = outcome === "draw" ? [] : [pick, ...solveChild(pick).line];
  const analysis = { outcome, distance, picks, line };
  memo.set(key, analysis);
  return analysis;
}

/** Returns the outcome as the bulk queries encode it. */
export function getOutcomeCode({ outcome }) {
  return { loss: -1, draw: 0, win: 1 }[outcome];
}

/** Lists every pool of the numbers 1 to 9 with every remaining amount from -1 to 45, as columns. */
export function listSmallPositions() {
  const pools = [];
  const remaining = [];
  for (let amount = -1; amount <= 45; amount++) {
    for (let mask = 0; mask < 2 ** 9; mask++) {
      pools.push(mask);
      remaining.push(amount);
    }
  }
  return { pools, remaining };
}
