import { KitError } from '../errors/errors.ts';

const UNIT_MS: Readonly<Record<string, number>> = { s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** In milliseconds, from an option's value such as `10m`. */
export function readDuration(option: string, typed: string, { mayBeZero = false } = {}): number {
  const [, amount, unit = ''] = /^(\d{1,6}(?:\.\d+)?)([smhd])$/.exec(typed) ?? [];
  const milliseconds = Number(amount) * (UNIT_MS[unit] ?? 0);
  if (milliseconds > 0 || (milliseconds === 0 && mayBeZero)) return milliseconds;
  throw new KitError('usage', `${option} must be a time such as 30s, 10m, 2h or 1d, but got "${typed}".`);
}
