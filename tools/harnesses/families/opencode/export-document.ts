import type { JsonObject } from '../../../lib/json/json.ts';
import { packageVersion } from '../../../lib/places/package-files.ts';
import type { NativeSession, NativeStep } from '../../contract/program.ts';
import { finishOf, layOut, NO_TOKENS, newId, routeOf } from './native-layout.ts';

export interface ExportDocument {
  readonly info: JsonObject & { readonly id: string };
  readonly messages: readonly { readonly info: JsonObject; readonly parts: readonly JsonObject[] }[];
}

/** The session as `opencode export` would print it. `model` is `provider/model`. */
export function exportDocument(session: NativeSession & { readonly model: string }, agent: string): ExportDocument {
  const { cwd, title, model } = session;
  const route = routeOf(model);
  const { sessionID, began, ended, stored } = layOut(session);

  let parentID: string | undefined;
  const messages = stored.map(({ id, role, created, steps }) => {
    const parts = steps.map((step, order) => {
      return { id: newId('prt', created, order), sessionID, messageID: id, ...partOf(step, created) };
    });
    const common = { id, sessionID, role, agent };
    if (role === 'user') {
      parentID = id;
      return { info: { ...common, time: { created }, model: route }, parts };
    }
    const call = {
      parentID,
      mode: agent,
      path: { cwd, root: cwd },
      cost: 0,
      tokens: NO_TOKENS,
      finish: finishOf(steps),
    };
    return { info: { ...common, ...route, ...call, time: { created, completed: created } }, parts };
  });
  const place = { slug: 'handoff', projectID: 'global', directory: cwd, version: packageVersion() };
  return { info: { id: sessionID, ...place, title, time: { created: began, updated: ended } }, messages };
}

function partOf(step: NativeStep, at: number): JsonObject {
  if (step.type === 'text') return { type: 'text', text: step.text };
  const { name, callId, input, output, failed } = step;
  const outcome = failed ? { status: 'error', error: output } : { status: 'completed', output, title: name };
  const state = { ...outcome, input, metadata: {}, time: { start: at, end: at } };
  return { type: 'tool', tool: name, callID: callId, state };
}
