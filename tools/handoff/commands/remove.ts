import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { withoutBreaks } from '../../lib/text/printable.ts';
import { removeHandoff } from '../store/manage.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';

export const verb = defineVerb({
  usage: 'ID',
  description:
    'Deletes a handoff, and leaves its source alone. Automatic capture does not bring it back; "handoff build" does.',
  positionals: ['ID'],
  options: {},
  examples: ['handoff remove 9f37'],
  exitCodes: { ...EXIT_CODES_WITH_ID, 1: 'A write failed' },
  run({ positionals: [id = ''], surroundings }) {
    const removed = removeHandoff(findHome(surroundings), id);
    return { text: withoutBreaks(`Removed ${removed.project}/${removed.id}.`), json: removed };
  },
});
