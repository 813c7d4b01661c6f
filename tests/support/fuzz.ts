/** For `fc.assert`: a short seeded run, unless `FUZZ_RUNS` asks for more. `FUZZ_SEED` tries other inputs. */
export const FUZZ = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 200) };
