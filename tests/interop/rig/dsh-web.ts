import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { TestContext } from 'node:test';
import { startServer, until } from './server.ts';
import type { Stage } from './stage.ts';

export type Web = Awaited<ReturnType<typeof startWeb>>;

/** `dsh web`, with the calls that its page makes. */
export async function startWeb(test: TestContext, stage: Stage) {
  const server = await startServer(test, stage, ['dsh', '--profile', 'web', '--no-open', '--port', '0']);
  const call = async (method: string, payload: object) => {
    const request = { type: 'client-request', rpcId: randomUUID(), method, payload };
    const { result } = await server.post(`/api/${method}`, request);
    assert.ok(result.ok, `${method}: ${JSON.stringify(result)}`);
    return result.value;
  };
  const events = async (sessionId: string, type: string) => {
    const history = await call('session.history', { sessionId, maxMessages: 1000 });
    return history.events.flatMap(({ event }) => (event.type === type ? [event.data] : []));
  };
  const send = (sessionId: string, text: string) =>
    call('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] });

  return {
    ...server,
    call,
    events,
    send,

    async newSession(): Promise<string> {
      const { workspace } = await call('workspace.create', { path: stage.sandbox.cwd });
      return (await call('session.create', { workspaceId: workspace.workspaceId })).sessionId;
    },

    /** Sends a prompt and waits for the end of its turn. */
    async say(sessionId: string, text: string) {
      const before = (await events(sessionId, 'turn/end')).length;
      await send(sessionId, text);
      await until(async () => (await events(sessionId, 'turn/end')).length > before);
    },

    /** `undefined` for a command that it does not know. */
    async command(agentId: string, line: string): Promise<{ kind: string; text: string } | undefined> {
      return (await call('commands/execute', { args: { agentId, line, images: [] } }))?.result;
    },
  };
}
