/** Seeded, so that a failure repeats. For a longer run: `FUZZ_RUNS=100000 FUZZ_SEED=7 npm test`. */
export const fuzzOptions = (usualRuns: number) => ({
  numRuns: Number(process.env.FUZZ_RUNS ?? usualRuns),
  seed: Number(process.env.FUZZ_SEED ?? 1),
});
