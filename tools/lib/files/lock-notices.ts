// Locks are taken deep in code that has no streams, so the process says once how it speaks and what it is called.

export interface LockNotices {
  /** What others are told when they wait for this process, such as `handoff build`. It holds no argument. */
  name?: string;
  /** Told when this process has waited a while. A library and a server's child process wait in silence. */
  inform?(message: string): void;
}

export const lockNotices: LockNotices = {};
