import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { nodeChildProcess } from './slow-builtins.ts';

const GRACE_MS = 2_000;
const AFTER_KILL_MS = 1_000;
const POLL_MS = 25;

interface LivingProcess {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
}

/** Asks a process, its group and all their descendants to end, and kills those that have not after a short grace. */
export async function endTree(root: number, signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
  if (process.platform === 'win32') {
    const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    nodeChildProcess().spawnSync(taskkill, ['/pid', String(root), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
    return;
  }
  // Members are remembered, because a child that has a group of its own is untraceable once its parent has gone.
  let members = livingMembers([root], root);
  for (const [sent, patience] of [[signal, GRACE_MS] as const, ['SIGKILL', AFTER_KILL_MS] as const]) {
    send(-root, sent);
    for (const { pid, group } of members) if (group !== root) send(pid, sent);
    const deadline = Date.now() + patience;
    while (members.length > 0 && Date.now() < deadline) {
      await sleep(POLL_MS);
      const known = members.map(({ pid }) => pid);
      members = livingMembers(known, root);
    }
  }
}

function livingMembers(known: readonly number[], group: number): LivingProcess[] {
  const living = process.platform === 'linux' ? listFromProc() : listFromPs();
  const members = new Set(living.filter((one) => known.includes(one.pid) || one.group === group));
  for (const member of members) {
    for (const one of living) if (one.parent === member.pid) members.add(one);
  }
  return [...members];
}

function listFromProc(): LivingProcess[] {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    try {
      const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
      return parseRow(`${pid} ${stat.slice(stat.lastIndexOf(')') + 2)}`);
    } catch {
      return []; // It ended in between.
    }
  });
}

function listFromPs(): LivingProcess[] {
  const { stdout } = nodeChildProcess().spawnSync('/bin/ps', ['-A', '-o', 'pid=,stat=,ppid=,pgid='], {
    encoding: 'utf8',
  });
  return (stdout ?? '').split('\n').flatMap(parseRow);
}

function parseRow(row: string): LivingProcess[] {
  const [pid, state, parent, group] = row.trim().split(/\s+/, 4);
  const isZombie = state?.startsWith('Z');
  return group === undefined || isZombie ? [] : [{ pid: Number(pid), parent: Number(parent), group: Number(group) }];
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // Already gone, or it never led a group.
  }
}
