import { KitError } from '../../lib/errors/errors.ts';

export const REVIEW_USAGE = '[focus] | status | feedback | revision [--force] | close | reopen | --new | -- focus';

const VERBS = ['status', 'feedback', 'revision', 'close', 'reopen'] as const;

export type ReviewRequest =
  | { readonly verb: 'start'; readonly focus: string | undefined; readonly isNew: boolean }
  | { readonly verb: (typeof VERBS)[number]; readonly force: boolean };

/** What follows `/handoff-review`. It is free text and not a command line: a focus keeps its quotes and its lines. */
export function parseReviewRequest(input: string): ReviewRequest {
  const [first, rest] = splitFirstWord(input);
  const verb = VERBS.find((known) => known === first.toLowerCase());
  if (verb === undefined) return first === '--new' ? startWith(rest, true) : startWith(input, false);
  const force = verb === 'revision' && rest === '--force';
  if (rest === '' || force) return { verb, force };
  throw new KitError('usage', `"${verb}" does not take "${rest}". For a focus that starts so, put -- before it.`);
}

function startWith(text: string, isNew: boolean): ReviewRequest {
  const [first, rest] = splitFirstWord(text);
  if (first !== '--' && first.startsWith('--')) {
    throw new KitError('usage', `Unknown option ${first}. Usage: /handoff-review ${REVIEW_USAGE}`);
  }
  return { verb: 'start', focus: (first === '--' ? rest : text.trim()) || undefined, isNew };
}

function splitFirstWord(text: string): [string, string] {
  const [first = ''] = text.trim().split(/\s/, 1);
  return [first, text.trim().slice(first.length).trim()];
}
