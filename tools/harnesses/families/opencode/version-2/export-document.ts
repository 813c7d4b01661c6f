import type { JsonObject } from '../../../../lib/json/json.ts';
import type { NativeSession, NativeStep } from '../../../contract/program.ts';
import { finishOf, layOut, NO_TOKENS, routeOf } from '../native-layout.ts';

/** Each reply has to name a model. A session that names none itself goes on with the user's default. */
const UNKNOWN_MODEL = 'handoff-kit/unknown';

interface ExportDocument {
  readonly info: JsonObject & { readonly id: string };
  readonly messages: readonly JsonObject[];
}

/** The session as `opencode session export` would print it. */
export function exportDocument(session: NativeSession, agent: string): ExportDocument {
  const { sessionID, began, ended, stored } = layOut(session);
  const { providerID, modelID } = routeOf(session.model ?? UNKNOWN_MODEL);
  const model = { providerID, id: modelID };
  const unpaid = { agent, cost: 0, tokens: NO_TOKENS };
  const messages = stored.map(({ id, role, created, steps }) => {
    const content = steps.map((step) => contentOf(step, created));
    if (role === 'user') return { ...content[0], id, type: role, time: { created } };
    return {
      id,
      type: role,
      ...unpaid,
      model,
      content,
      finish: finishOf(steps),
      time: { created, completed: created },
    };
  });
  const info = {
    id: sessionID,
    projectID: 'global',
    location: { directory: session.cwd },
    title: session.title,
    ...unpaid,
    ...(session.model === undefined ? {} : { model }),
    time: { created: began, updated: ended },
  };
  return { info, messages };
}

function contentOf(step: NativeStep, at: number): JsonObject {
  if (step.type === 'text') return { type: 'text', text: step.text };
  const { name, callId, input, output, failed } = step;
  const outcome = failed
    ? { status: 'error', error: { type: 'tool.execution', message: output } }
    : { status: 'completed', content: [{ type: 'text', text: output }] };
  return { type: 'tool', id: callId, name, state: { ...outcome, input }, time: { created: at, completed: at } };
}
