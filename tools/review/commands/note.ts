import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { addNote } from '../developer/steps.ts';
import { REVIEW_ID } from '../store/layout.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, AS_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[ID] --scope evidence|reflect TEXT',
  description: 'Records a note, which the next reviewer gets: evidence for the change, or a reflection on the work.',
  positionals: ['TEXT', '[TEXT]'],
  options: {
    scope: {
      type: 'string',
      value: 'evidence|reflect',
      choices: ['evidence', 'reflect'],
      required: true,
      help: 'The kind of note',
    },
    ...AS_OPTION,
  },
  examples: ['handoff review note --scope evidence "Tried by hand against the staging API"'],
  exitCodes: ACTING_EXIT_CODES,
  async run({ positionals, options, surroundings }) {
    const [text = '', id] = [...positionals].reverse();
    if (REVIEW_ID.test(text)) throw new KitError('usage', `The note's TEXT is missing: it goes after the ID, ${text}.`);
    const { review } = addNote(await actingOn(surroundings, id, options.as), options.scope, text);
    return { ...showReview(review, { notes: review.notes }), text: `Noted in ${review.id}.` };
  },
});
