import { setFlagsFromString } from 'node:v8';
import { nodeCrypto } from './slow-builtins.ts';

/** For a run that is over before optimised code has repaid its compiling, which can be a third of all the work. */
export function skipOptimiser(): void {
  setFlag('--no-opt');
}

/** For a run that is spread over thousands of functions. Without inlining they compile in half the time, and run as fast. */
export function optimiseLightly(): void {
  setFlag('--no-turbo-inlining');
}

function setFlag(flag: string): void {
  // Loaded first: Node's own modules come compiled for its usual flags, and load several times slower once a flag has
  // changed.
  nodeCrypto();
  setFlagsFromString(flag);
}

/** For when such a run turns out to be long after all. */
export function resumeOptimiser(): void {
  setFlagsFromString('--opt');
}
