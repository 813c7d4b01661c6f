import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { withoutBreaks } from '../../lib/text/printable.ts';
import { retitleHandoff } from '../store/manage.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';

export const verb = defineVerb({
  usage: 'ID TITLE',
  description: 'Gives a handoff a title, which later builds keep.',
  positionals: ['ID', 'TITLE...'],
  options: {},
  examples: ['handoff retitle 9f37 "Fix the discount"'],
  exitCodes: EXIT_CODES_WITH_ID,
  run({ positionals: [id = '', ...words], surroundings }) {
    const retitled = retitleHandoff(findHome(surroundings), id, words.join(' '));
    return { text: withoutBreaks(`${retitled.id} is now titled "${retitled.title}".`), json: retitled };
  },
});
