import fs from 'node:fs';
import path from 'node:path';
import { ARRIVAL, type Arrival } from '../store/arrival.ts';
import { legibleValues } from './lost-manifest.ts';
import type { Remains } from './remains.ts';

/**
 * Rebuilds a damaged record of arrival, so that the handoff still counts as someone else's. No folder is taken from
 * damaged text.
 */
export function pieceArrivalTogether(folder: string, { description, manifest }: Remains): Arrival {
  const text = fs.readFileSync(path.join(folder, ARRIVAL), 'utf8');
  const legible = (key: string): string | undefined => legibleValues(text, key)[0];
  const { id, project, overrides } = description;
  return {
    from: legible('from') ?? 'an unknown sender',
    via: legible('via') === 'sync' ? 'sync' : 'import',
    source: legible('source') ?? 'unknown',
    at: legible('at') ?? new Date().toISOString(),
    placement: null,
    sent: { id, project, revision: 1, overrides, seal: manifest?.seal ?? '0'.repeat(64) },
  };
}
