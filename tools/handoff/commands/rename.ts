import { defineVerb } from '../../lib/cli/verb.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { withoutBreaks } from '../../lib/text/printable.ts';
import { renameHandoff } from '../store/manage.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';

export const verb = defineVerb({
  usage: 'ID PROJECT',
  description: 'Files a handoff under another project. Later builds of its session find it there.',
  positionals: ['ID', 'PROJECT'],
  options: {},
  examples: ['handoff rename 9f37 checkout-redesign'],
  exitCodes: EXIT_CODES_WITH_ID,
  run({ positionals: [id = '', project = ''], surroundings }) {
    const moved = renameHandoff(findHome(surroundings), id, project);
    return { text: withoutBreaks(`${moved.id} is now in project ${moved.project}.`), json: moved };
  },
});
