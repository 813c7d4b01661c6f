import { table } from '../../lib/cli/table.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { age } from '../../lib/text/wording.ts';
import { ENDING_LABELS } from '../ending-labels.ts';
import { readCatalog } from '../store/catalog.ts';

export const verb = defineVerb({
  usage: '[PROJECT]',
  description: 'Lists the stored handoffs, the most recently active first.',
  positionals: ['[PROJECT]'],
  options: {},
  examples: ['handoff list', 'handoff list shop-api --json'],
  exitCodes: { 0: 'Done, also with nothing to list', 1: 'The store cannot be read', 2: 'Bad arguments or config' },
  run({ positionals: [project], json, surroundings, io }) {
    const home = findHome(surroundings);
    const { handoffs, unreadable } = readCatalog(home);
    for (const { message } of unreadable) io.warn(message);
    const listed = project === undefined ? handoffs : handoffs.filter((handoff) => handoff.project === project);
    if (json) return { json: listed };
    if (listed.length === 0) {
      io.inform(
        `No handoffs${project === undefined ? '' : ` in project ${project}`} under ${home.root}. "handoff build" makes one.`,
      );
      return {};
    }
    const now = Date.now();
    const rows = listed.map((row) => [
      row.id,
      row.project,
      row.harness,
      age(row.activeAt, now),
      ENDING_LABELS[row.ending],
      row.importedFrom === undefined ? row.title : `[from ${row.importedFrom}] ${row.title}`,
    ]);
    return { text: table([['ID', 'PROJECT', 'HARNESS', 'ACTIVE', 'ENDED', 'TITLE'], ...rows]) };
  },
});
