// What is certain at one point of a command line, whichever way the shell got there. Each fact is a bit: that an option
// is on, or that one step ran and succeeded. Where two ways meet, only the facts that hold on both remain.

export type Facts = bigint;

export const NO_FACTS: Facts = 0n;
/**
 * The facts on a path that the shell never takes. All bits are set, so joining it with another path removes none of
 * that path's facts.
 */
export const UNREACHABLE: Facts = -1n;

export const ERREXIT: Facts = 1n;
export const PIPEFAIL: Facts = 2n;
export const OPTIONS: Facts = ERREXIT | PIPEFAIL;

const OPTION_COUNT = 2;
const MAX_FACTS = 500;

/** The facts after a command, for each way in which it can end. */
export interface Outcome {
  readonly succeeded: Facts;
  readonly failed: Facts;
}

/** Past the limit a step gets no fact, so nothing is ever claimed about it. */
export function numberedFact(index: number): Facts {
  return index < MAX_FACTS ? 1n << BigInt(index + OPTION_COUNT) : NO_FACTS;
}

export function holds(known: Facts, fact: Facts): boolean {
  return isReachable(known) && (known & fact) !== NO_FACTS;
}

export function isReachable(known: Facts): boolean {
  return known >= NO_FACTS;
}

export function eitherWay({ succeeded, failed }: Outcome): Facts {
  return succeeded & failed;
}

/** The outcome of a command whose status tells nothing. */
export function unchanged(known: Facts): Outcome {
  return { succeeded: known, failed: known };
}

/** The options after `set` or a new shell is given these arguments. */
export function withOptions(known: Facts, args: readonly string[]): Facts {
  let facts = known;
  for (const [index, arg] of args.entries()) {
    if (arg === '--') break;
    if (!/^[-+][A-Za-z]+$/.test(arg)) continue;
    const named = arg.includes('o') ? args[index + 1] : undefined;
    const errexit = arg.includes('e') || named === 'errexit' ? ERREXIT : NO_FACTS;
    const options = errexit | (named === 'pipefail' ? PIPEFAIL : NO_FACTS);
    facts = arg.startsWith('-') ? facts | options : facts & ~options;
  }
  return facts;
}
