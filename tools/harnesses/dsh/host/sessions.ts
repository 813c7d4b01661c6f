// Sessions of a running DSH, from inside a plugin.
import { KitError } from '../../../lib/errors/errors.ts';
import type { JsonObject } from '../../../lib/json/json.ts';
import { nodeCrypto } from '../../../lib/process/slow-builtins.ts';
import type { Agent, Context, RpcResult, Services } from './types.ts';

/** Services are looked up on use: one that a plugin declares and the host lacks keeps all of DSH from starting. */
export function service<Name extends keyof Services>(ctx: Context, name: Name): Services[Name] {
  const found = ctx.get(name);
  if (found === undefined) throw new KitError('io', `This version or profile of DSH has no "${name}" service.`);
  return found;
}

/** A new session in the folder's workspace, as the web page would create it. */
export async function createSession(
  ctx: Context,
  folder: string,
  id = `session-${nodeCrypto().randomUUID()}`,
): Promise<Agent> {
  const workspaces = service(ctx, 'workspaceRegistry');
  const { id: workspaceId } = (await workspaces.resolveByPath(folder)) ?? (await workspaces.create(folder));
  const controller = ctx.get('sessionController');
  const payload = { workspaceId, sessionId: id };
  if (controller) await controller.create(payload);
  else requireAccepted(await service(ctx, 'apiProxy').sessions.create({ rpcId: nodeCrypto().randomUUID(), payload }));
  return openSession(ctx, id);
}

/** A session's agent. One that has not been opened since DSH started is loaded first. */
export async function findSession(ctx: Context, sessionId: string): Promise<Agent | undefined> {
  const agents = service(ctx, 'agents');
  if (!agents.get(sessionId)) await load(ctx, sessionId);
  return agents.get(sessionId);
}

export async function openSession(ctx: Context, sessionId: string): Promise<Agent> {
  const agent = await findSession(ctx, sessionId);
  if (!agent) throw new KitError('not_found', `DSH cannot open the session ${sessionId}.`);
  return agent;
}

/** `source` says whose words they are: only those of kind `user` count as typed. */
export function userMessage(text: string, source: JsonObject): JsonObject & { readonly id: string } {
  return { id: nodeCrypto().randomUUID(), role: 'user', content: [{ type: 'text', text }], source };
}

/** The source of a message that is a plugin's own. Format 4 refuses the older way to say that. */
export function pluginSource({ session }: Agent, plugin: string): JsonObject {
  return session.header.version >= 4 ? { kind: `plugin:${plugin}` } : { kind: 'plugin', plugin };
}

/**
 * Logs the text as the answer of a command, which the page shows at once and the model never sees. A message would stay
 * hidden until the next turn.
 */
export function showNotice({ session }: Agent, command: string, text: string): void {
  const commandId = `cmd-${nodeCrypto().randomUUID()}`;
  session.append('command/run', { commandId, name: command, source: { kind: 'user' } });
  session.append('command/done', { commandId, kind: 'success', text });
}

async function load(ctx: Context, sessionId: string): Promise<void> {
  const controller = ctx.get('sessionController');
  if (controller) await controller.resolveAgent(sessionId);
  // 0.1 has no call that only loads a session. This one changes nothing else.
  else await service(ctx, 'apiProxy').sessions.models({ rpcId: nodeCrypto().randomUUID(), payload: { sessionId } });
}

function requireAccepted({ result }: { readonly result: RpcResult }): void {
  if (!result.ok) throw new KitError('io', `DSH refused: ${result.error.message}`);
}
