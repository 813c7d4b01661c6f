import { EventEmitter } from 'node:events';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

/** What a session's model does with a message. `undefined` leaves the turn running. */
export type Answer = (prompt: string) => string | undefined;

/** As much of a DSH with the 0.2 session service as the bundle uses. The real 0.1 is in the interop suite. */
export function createFakeHost(test: TestContext, cwd: string, answers: Answer[]) {
  const bus = new EventEmitter();
  const agents = new Map();
  const commands = new Map();
  const disposers: (() => void)[] = [];
  const on = (name: string, listener: () => void) => {
    bus.on(name, listener);
    return () => void bus.off(name, listener);
  };

  function addAgent(id: string) {
    const events: { type: string; data }[] = [];
    const guards = new Set();
    const append = (type: string, data: object) => {
      events.push({ type, data });
      bus.emit('session/event', { id }, { type, data });
    };
    const guard = (objection: unknown) => {
      guards.add(objection);
      return () => guards.delete(objection);
    };
    const agent = {
      id,
      guards,
      session: { id, header: { version: 4, cwd }, append },
      ctx: { on, get: () => ({ guard }) },
      logged: (wanted: string) => events.filter(({ type }) => type === wanted).map(({ data }) => data),
      whenIdle: () => new Promise(() => {}),
      cancel: () => append('turn/end', { reason: { kind: 'aborted' } }),
      followup(message) {
        append('user/message', message);
        const text = answers.shift()?.(message.content[0].text);
        if (text === undefined) return;
        append('assistant/message', { message: { content: [{ type: 'text', text }] } });
        append('turn/end', { reason: { kind: 'completed' } });
      },
    };
    agents.set(id, agent);
    bus.emit('agent/created', { agent });
    return agent;
  }

  const services = {
    loader: { await: async () => {} },
    sessions: { flush: async () => {} },
    agents: { get: (id: string) => agents.get(id), list: () => [...agents.values()] },
    workspaceRegistry: { resolveByPath: async () => ({ id: 'workspace' }) },
    sessionController: { create: async ({ sessionId }) => addAgent(sessionId), resolveAgent: async () => ({}) },
    commands: {
      register(command) {
        commands.set(command.name, command);
        return () => commands.delete(command.name);
      },
    },
  };
  const unload = () => {
    for (const dispose of disposers.splice(0)) dispose();
  };
  test.after(unload);
  const ctx = { on, get: (name: string) => services[name], effect: (register) => disposers.push(register()) };
  return { ctx, agents, commands, bus, addAgent, unload };
}

export async function until(holds: () => unknown) {
  const deadline = Date.now() + 60_000;
  while (!holds()) {
    if (Date.now() > deadline) throw new Error(`This never held: ${holds}`);
    await sleep(20);
  }
}
