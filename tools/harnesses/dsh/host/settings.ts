import { service } from './sessions.ts';
import type { Agent, Context, Disposer, Route } from './types.ts';

/** The sandbox confines the shells. It does not confine code mode, sub-agents' programs, MCP servers or plugins. */
const READING_TOOLS = new Set([
  ...['read', 'read_image', 'glob', 'grep', 'skill', 'todo_write'],
  ...['bash', 'pwsh', 'job_output', 'job_list', 'job_kill'],
]);

export interface SessionSettings {
  readonly title?: string;
  /** `provider/model`. */
  readonly model?: string;
  readonly effort?: string;
}

/** For one session alone. DSH's own ways to choose a model lose to the user's saved default, or overwrite it. */
export function applySettings(ctx: Context, agent: Agent, settings: SessionSettings): void {
  if (settings.title !== undefined) ctx.get('sessionTitle')?.rename(agent.session, settings.title);
  if (settings.model === undefined && settings.effort === undefined) return;
  const reroute = async (_request: unknown, next: () => Promise<Route>): Promise<Route> =>
    withChoice(await next(), settings);
  const stopRerouting = agent.ctx.on('agent/request', reroute, { prepend: true });
  // From then on the session's log names the model, and the user may choose another.
  const stopWatching = ctx.on('session/event', (session, { type }) => {
    if (session.id !== agent.id || type !== 'turn/end') return;
    stopRerouting();
    stopWatching();
  });
}

/** The two events are part of the session's log and outlast a restart. The guard on its tools does not. */
export function lockDown(agent: Agent): Disposer {
  agent.session.append('sandbox/mode', { mode: 'read-only' });
  agent.session.append('approval/policy', { policy: 'never' });
  return service(agent.ctx, 'tools').guard(({ name }) =>
    READING_TOOLS.has(name) ? undefined : `This session is read-only, so it cannot use "${name}".`,
  );
}

/** An effort that was meant for another model is dropped with it. */
function withChoice(usual: Route, { model, effort }: SessionSettings): Route {
  if (model === undefined) return { ...usual, reasoningEffort: effort };
  const [provider = '', ...name] = model.split('/');
  const { reasoningEffort: _usualEffort, ...rest } = usual;
  return { ...rest, provider, model: name.join('/'), ...(effort === undefined ? {} : { reasoningEffort: effort }) };
}
