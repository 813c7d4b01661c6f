import { table } from '../lib/cli/table.ts';
import { oneLine } from '../lib/text/printable.ts';
import type { CapabilityCheck } from './last-checks.ts';

/** One row a capability, with what to do about a fault on the row below. */
export function describeChecks(checks: readonly CapabilityCheck[], detail: (check: CapabilityCheck) => string): string {
  const rows = checks.flatMap((check) => {
    const { id, verdict, required, remedy, checked_at } = check;
    const row = [verdict, oneLine(id), required ? 'required' : 'optional', oneLine(detail(check))];
    return remedy && checked_at ? [row, ['', '', '', oneLine(remedy)]] : [row];
  });
  return table(rows);
}

/** Rows only for what is wrong. What works is one line, and so is what is optional and not there. */
export function summariseChecks(checks: readonly CapabilityCheck[]): string {
  const working = checks.filter(({ verdict }) => verdict === 'healthy');
  const absent = checks.filter((check) => check.absent && !check.required);
  const others = checks.filter((check) => !working.includes(check) && !absent.includes(check));
  const line = (label: string, some: readonly CapabilityCheck[]): string | false =>
    some.length > 0 && `${label}: ${oneLine(some.map(({ id }) => id).join(', '))}`;
  const rows = describeChecks(others, ({ evidence }) => evidence);
  return [line('Working', working), line('Optional, and not installed', absent), rows].filter(Boolean).join('\n');
}
