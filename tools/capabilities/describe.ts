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
