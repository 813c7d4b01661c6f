/** Blocks the thread. For short waits inside synchronous code, such as between two tries at a lock. */
export function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
