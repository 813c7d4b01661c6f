import type { HandoffEntry } from '../../handoff/store/catalog.ts';

type Filed = Pick<HandoffEntry, 'id' | 'project'>;

/** How a link names a handoff: by its id, or as `project/id` where two projects hold that id. */
export function referencesIn(handoffs: readonly Filed[]): (handoff: Filed) => string {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const { id } of handoffs) (seen.has(id) ? repeated : seen).add(id);
  return ({ id, project }) => (repeated.has(id) ? `${project}/${id}` : id);
}
