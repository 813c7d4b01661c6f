import { readAll } from '../../lib/cli/io.ts';
import { defineVerb, type Verb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { isObject, tryParseJson } from '../../lib/json/json.ts';
import { findReviewHome } from '../../review/store/checkouts.ts';

/** It takes and gives plain JSON. */
export type PageWork = (home: Home, input: never) => object | Promise<object>;

/** A verb that only the panel calls. Its input is nested, so it comes as JSON on stdin and not as options. */
export function pageVerb(summary: string, work: PageWork): Verb {
  return defineVerb({
    usage: '< INPUT',
    description: `${summary}. Only the panel is meant to call it: its name and shapes may change with any release.`,
    options: {},
    examples: [],
    exitCodes: { 0: 'Done', 1: 'It failed', 2: 'Bad input' },
    async run({ surroundings, io }) {
      const input = tryParseJson(readAll(io.stdin).toString());
      if (!isObject(input)) throw new KitError('invalid_input', 'Standard input does not hold a JSON object.');
      // The server has checked the input against its schema, and `runPageVerb` ties its type to this work.
      const json = await work(findReviewHome(surroundings), input as never);
      return { json, text: JSON.stringify(json) };
    },
  });
}
