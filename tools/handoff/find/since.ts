import { readDuration } from '../../lib/cli/duration.ts';
import { KitError } from '../../lib/errors/errors.ts';

const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/;

/** Epoch milliseconds. A date with no time begins at the user's own midnight. */
export function readSince(typed: string): number {
  if (/^[\d.]+[smhd]$/.test(typed)) return Date.now() - readDuration('--since', typed);
  const [, day, time = '00:00'] = DATE.exec(typed) ?? [];
  const since = Date.parse(`${day}T${time}`);
  // The parser turns 30 February into a day in March.
  if (!Number.isNaN(since) && new Date(`${day}`).toISOString().startsWith(`${day}`)) return since;
  throw new KitError(
    'usage',
    `--since must be a date such as 2026-03-01, or a time back such as 14d, but got "${typed}".`,
  );
}
