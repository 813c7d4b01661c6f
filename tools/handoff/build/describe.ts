import type { Digest } from '../digest/digest.ts';
import { toPayload } from '../digest/to-payload.ts';
import { workContext } from '../digest/work-context.ts';
import type { Payload } from '../payload.ts';
import type { Draft } from '../store/commit.ts';

/**
 * The payload of a draft, with what the user has set laid over what the source says. The digest cannot be used
 * afterwards.
 */
export function payloadOf(draft: Omit<Draft, 'counts' | 'activeAt'>, digest: Digest): Payload {
  const { id, project, session, overrides, warnings } = draft;
  const {
    harness = session.harness ?? draft.sourceFormat,
    model = session.model,
    title = session.title,
    goal,
  } = overrides;
  const identity = { id, project, info: { ...session, harness, model, title }, goal, warnings };
  const payload = toPayload(digest, identity, workContext(session.cwd, draft.configuredChecks));
  const { loss } = draft.timeline;
  return loss ? { ...payload, loss } : payload;
}
