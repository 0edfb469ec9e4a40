// When the checks take their p-values from simulation. The textbook approximations treat residuals as independent errors,
// which fails with few rows per coefficient: on pairs, Breusch–Pagan rejects whatever the data.

/** By the cost of one replicate, which is about rows × (coefficients + FIXED_COST_PER_ROW). */
const REPLICATE_COUNTS = [
  { maxCost: 1e5, replicateCount: 1999 },
  { maxCost: 1e6, replicateCount: 399 },
  { maxCost: 1e7, replicateCount: 99 },
];
const FIXED_COST_PER_ROW = 40;
const MAX_NEGLIGIBLE_COST = 20_000;

/** 0 where the approximation holds and a simulation would be slow; `null` where neither is available. */
export function chooseReplicateCount(rowCount: number, rank: number): number | null {
  const cost = rowCount * (rank + FIXED_COST_PER_ROW);
  // In equal groups, the bias of χ² is about rank^1.5 / (√2 × rowCount) of its standard deviation.
  if (cost > MAX_NEGLIGIBLE_COST && rowCount >= 20 * rank ** 1.5) return 0;
  return REPLICATE_COUNTS.find(({ maxCost }) => cost <= maxCost)?.replicateCount ?? null;
}
