import { table } from '../../lib/cli/table.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { type Hit, searchHandoffs } from '../search.ts';

const DEFAULT_LIMIT = 100;

export const verb = defineVerb({
  usage: 'WORDS... [--project P] [--limit N]',
  description: 'Finds the stored turns that hold all the words, in any letter case, and prints id, #seq and the line.',
  positionals: ['WORDS...'],
  options: {
    project: { type: 'string', value: 'P', help: 'Only in this project' },
    limit: { type: 'integer', value: 'N', min: 1, help: `Stop after this many turns (default ${DEFAULT_LIMIT})` },
  },
  examples: ['handoff search dedupe key', 'handoff search webhook --project billing --json'],
  exitCodes: { 0: 'Done, also with no match', 1: 'The store cannot be read', 2: 'Bad arguments or config' },
  run({ options: { project, limit = DEFAULT_LIMIT }, positionals: words, surroundings, io }) {
    const hits: Hit[] = [];
    for (const hit of searchHandoffs(findHome(surroundings), { words, project, warn: io.warn })) {
      if (hits.length === limit) {
        io.inform(`More than ${limit} turns match. Add a word, or raise --limit.`);
        break;
      }
      hits.push(hit);
    }
    if (hits.length === 0)
      io.inform('No stored turn matches. Only captured sessions are searched: see "handoff capture".');
    const rows = hits.map(({ id, seq, abandoned, unproven, line }) => [
      id,
      `#${seq}`,
      [abandoned && '(abandoned)', unproven && '(unproven)', line].filter(Boolean).join(' '),
    ]);
    return { text: table(rows), json: hits };
  },
});
