// Runs the panel's own verbs as tasks, typed by their table.
import type { Surroundings } from '../lib/places/user-folders.ts';
import { runTaskForJson } from '../lib/tasks/run-task.ts';
import type { Handler } from './http/route.ts';
import { PAGE_VERBS, PANEL } from './verbs.ts';

export const MAX_ANSWER_BYTES = 256 << 20;

type PageVerb = keyof typeof PAGE_VERBS;
type Work<Name extends PageVerb> = Awaited<ReturnType<(typeof PAGE_VERBS)[Name]['loadWork']>>;
type Input<Name extends PageVerb> = Parameters<Work<Name>>[1];
type Answer<Name extends PageVerb> = Awaited<ReturnType<Work<Name>>>;

export async function runPageVerb<Name extends PageVerb>(
  surroundings: Surroundings,
  verb: Name,
  input: Input<Name>,
  abandoned?: AbortSignal,
): Promise<Answer<Name>> {
  // Reading is ended as soon as nobody waits for it. A change goes on to its end even if the page is closed.
  const signal = PAGE_VERBS[verb].readsOnly ? abandoned : undefined;
  const options = { surroundings, signal, maxOutputBytes: MAX_ANSWER_BYTES };
  return (await runTaskForJson(PANEL, { verb, input: JSON.stringify(input) }, options)) as Answer<Name>;
}

export function byPageVerb<Name extends PageVerb>(verb: Name): Handler<Input<Name>, Answer<Name>> {
  return ({ surroundings }, input, abandoned) => runPageVerb(surroundings, verb, input, abandoned);
}
