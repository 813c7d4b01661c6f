import type { Io } from '../../lib/cli/io.ts';
import type { KitError } from '../../lib/errors/errors.ts';

const BROKEN_SEAL = 5;

/** For a verb that goes on past what it cannot read: says each fault, and gives the exit code and the JSON fields. */
export function reportFaults(io: Io, faults: readonly KitError[]): { exitCode: number; fields: object } {
  for (const { message } of faults) io.inform(`handoff-runtime: ${message}`);
  const all = faults.map(({ code, message, details }) => ({ code, message, ...details }));
  const gravest = all.find(({ code }) => code === 'corrupt') ?? all[0];
  if (!gravest) return { exitCode: 0, fields: { ok: true } };
  return { exitCode: gravest.code === 'corrupt' ? BROKEN_SEAL : 1, fields: { ok: false, ...gravest, faults: all } };
}
