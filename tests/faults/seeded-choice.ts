import { createHash } from 'node:crypto';

const SEED = process.env.FAULT_SEED ?? process.env.FUZZ_SEED ?? '1';

/** How often each file is damaged. */
export const FLIPS = Number(process.env.FAULT_FLIPS ?? 2);

/** A source of whole numbers from 0 up to a bound. Each name has its own sequence, so a test repeats when run alone. */
export function seededChoice(name: string) {
  let draws = 0;
  return (bound: number) => createHash('sha256').update(`${SEED} ${name} ${draws++}`).digest().readUInt32BE() % bound;
}
