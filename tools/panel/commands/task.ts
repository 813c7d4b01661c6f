import { text } from 'node:stream/consumers';
import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { isObject, tryParseJson } from '../../lib/json/json.ts';
import { findReviewHome } from '../../review/store/checkouts.ts';
import { TASKS, type TaskName } from '../tasks/table.ts';

export const verb = defineVerb({
  usage: 'NAME',
  description: `Does one piece of the panel's slow work, from JSON on stdin, so that the server goes on answering meanwhile.
Only the panel is meant to call it: its names and shapes may change with any release.`,
  positionals: ['NAME'],
  options: {},
  examples: ["echo '{}' | handoff-panel task listConversations"],
  exitCodes: { 0: 'Done', 1: 'It failed', 2: 'No such task, or bad input' },
  async run({ positionals: [name = ''], surroundings }) {
    if (!Object.hasOwn(TASKS, name)) throw new KitError('usage', `There is no task "${name}".`);
    const input = tryParseJson(await text(process.stdin));
    if (!isObject(input)) throw new KitError('invalid_input', 'A task takes one JSON object on stdin.');
    // The server has checked the input against its schema, and `runTask` ties its type to this name.
    const task = (await TASKS[name as TaskName]()) as (home: Home, input: object) => object | Promise<object>;
    const answer = await task(findReviewHome(surroundings), input);
    return { json: answer, text: JSON.stringify(answer) };
  },
});
