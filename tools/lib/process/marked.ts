import fs from 'node:fs';

/** The processes that were started with this variable at this value. Only Linux tells; elsewhere there are none. */
export function markedProcesses(variable: string, value: string): number[] {
  const pids = process.platform === 'linux' ? fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
  return pids.filter((pid) => environmentOf(pid).includes(`${variable}=${value}\0`)).map(Number);
}

function environmentOf(pid: string): Buffer {
  try {
    return fs.readFileSync(`/proc/${pid}/environ`);
  } catch {
    // It has ended, or it is another user's.
    return Buffer.alloc(0);
  }
}
