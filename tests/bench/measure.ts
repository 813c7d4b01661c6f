import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { executable, type Sandbox } from '../support/sandbox.ts';

export interface Cost {
  /** User and system time, children included. */
  cpuMs: number;
  wallMs: number;
  residentMiB: number;
}

export interface Bench {
  readonly sandbox: Sandbox;
  /** 1 for the usual size; 10 for ten times that. */
  readonly scale: number;
  /** Prints one row. `figure` is a ratio of two costs from this run, or a size; it should be at most `target`. */
  report(work: string, figure: number, target: number, unit: string): void;
}

export interface MeasureOptions {
  runs?: number;
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
  /** Exit codes that count as success. */
  accept?: number[];
  /** Runs before each measurement, unmeasured. */
  prepare?(): void;
}

export const NODE_START = [process.execPath, '-e', '0'];

export const kit = (name: string, ...args: string[]) => [process.execPath, executable(name), ...args];

const FLOOR = fileURLToPath(new URL('floor.mjs', import.meta.url));

export const floor = (...files: string[]) => [process.execPath, FLOOR, ...files];

/** The median cost of each command. They run in turns, so that a busy moment falls on all alike. */
export function measure<const Commands extends string[][]>(
  sandbox: Sandbox,
  commands: Commands,
  options: MeasureOptions = {},
) {
  const samples = commands.map((): Cost[] => []);
  for (let run = 0; run < (options.runs ?? 9); run++) {
    for (const [index, command] of commands.entries()) {
      options.prepare?.();
      samples[index].push(costOf(sandbox, command, options));
    }
  }
  const medians = samples.map((costs) => ({
    cpuMs: median(costs.map(({ cpuMs }) => cpuMs)),
    wallMs: median(costs.map(({ wallMs }) => wallMs)),
    residentMiB: Math.max(...costs.map(({ residentMiB }) => residentMiB)),
  }));
  return medians as { [Index in keyof Commands]: Cost };
}

export function median(values: number[]) {
  return [...values].sort((one, other) => one - other)[values.length >> 1];
}

/** Bash's `time` gives milliseconds, and GNU time the peak memory. */
function costOf(sandbox: Sandbox, command: string[], { cwd, env, input, accept = [0] }: MeasureOptions): Cost {
  const script = 'TIMEFORMAT="%3U %3S %3R"; time /usr/bin/time -q -f %M "$@" >/dev/null';
  const run = spawnSync('/bin/bash', ['--norc', '-c', script, 'bash', ...command], {
    cwd: cwd ?? sandbox.cwd,
    env: { ...sandbox.env, ...env },
    input,
    encoding: 'utf8',
  });
  if (!accept.includes(run.status ?? -1)) throw new Error(`${command.join(' ')} gave ${run.status}: ${run.stderr}`);
  const [kib, user, system, wall] = run.stderr.trim().split(/\s+/).slice(-4).map(Number);
  return { cpuMs: (user + system) * 1000, wallMs: wall * 1000, residentMiB: kib / 1024 };
}
