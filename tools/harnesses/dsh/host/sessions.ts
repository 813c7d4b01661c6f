// Sessions of a running DSH, from inside a plugin.
import { randomUUID } from 'node:crypto';
import { KitError } from '../../../lib/errors.ts';
import type { JsonObject } from '../../../lib/json.ts';
import type { Agent, Context, RpcResult, Services } from './types.ts';

/** Services are looked up on use: one that a plugin declares and the host lacks keeps all of DSH from starting. */
export function service<Name extends keyof Services>(ctx: Context, name: Name): Services[Name] {
  const found = ctx.get(name);
  if (found === undefined) throw new KitError('io', `This version or profile of DSH has no "${name}" service.`);
  return found;
}

/** A new session in the folder's workspace, as the web page would create it. */
export async function createSession(ctx: Context, folder: string): Promise<Agent> {
  const workspaces = service(ctx, 'workspaceRegistry');
  const { id: workspaceId } = (await workspaces.resolveByPath(folder)) ?? (await workspaces.create(folder));
  const controller = ctx.get('sessionController');
  const { sessionId } = controller
    ? await controller.create({ workspaceId })
    : accepted(await service(ctx, 'apiProxy').sessions.create({ rpcId: randomUUID(), payload: { workspaceId } }));
  return openSession(ctx, String(sessionId));
}

/** A session's agent. One that has not been opened since DSH started is loaded first. */
export async function openSession(ctx: Context, sessionId: string): Promise<Agent> {
  const agents = service(ctx, 'agents');
  if (!agents.get(sessionId)) await load(ctx, sessionId);
  const agent = agents.get(sessionId);
  if (!agent) throw new KitError('not_found', `DSH cannot open the session ${sessionId}.`);
  return agent;
}

/** `source` says whose words they are: only those of kind `user` count as typed. */
export function userMessage(text: string, source: JsonObject): JsonObject {
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source };
}

async function load(ctx: Context, sessionId: string): Promise<void> {
  const controller = ctx.get('sessionController');
  if (controller) await controller.resolveAgent(sessionId);
  // 0.1 has no call that only loads a session. This one changes nothing else.
  else await service(ctx, 'apiProxy').sessions.models({ rpcId: randomUUID(), payload: { sessionId } });
}

function accepted({ result }: { readonly result: RpcResult }): JsonObject {
  if (!result.ok) throw new KitError('io', `DSH refused: ${result.error.message}`);
  return result.value;
}
