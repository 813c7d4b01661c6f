import { KitError } from '../../lib/errors/errors.ts';
import type { CheckKind } from '../checks/output/tool-report.ts';

const KINDS: readonly CheckKind[] = ['test', 'lint', 'types', 'build'];

/** The values of `--require`, each a list with commas. */
export function requiredKinds(lists: readonly string[]): CheckKind[] {
  return [...new Set(lists.flatMap((list) => list.split(',')).map(asKind))];
}

function asKind(written: string): CheckKind {
  const name = written.trim().replace(/^type-?check$/, 'types');
  const kind = KINDS.find((known) => known === name);
  if (kind) return kind;
  throw new KitError('usage', `--require takes ${KINDS.join(', ')}, separated by commas, but got "${written}".`);
}
