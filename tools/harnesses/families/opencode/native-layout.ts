// What the export documents of OpenCode 1 and 2 have in common: how a session is cut into messages, and their ids.
import { nodeCrypto } from '../../../lib/process/slow-builtins.ts';
import type { NativeSession, NativeStep } from '../../contract/program.ts';

export const NO_TOKENS = { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } };

interface Layout {
  readonly sessionID: string;
  readonly began: number;
  readonly ended: number;
  readonly stored: readonly (Message & { readonly id: string; readonly created: number })[];
}

interface Message {
  readonly role: 'user' | 'assistant';
  readonly steps: readonly NativeStep[];
}

export function layOut(session: NativeSession): Layout {
  const messages = session.messages.flatMap((message): Message[] =>
    message.role === 'user'
      ? [{ role: 'user', steps: [{ type: 'text', text: message.text }] }]
      : modelCallsIn(message.steps).map((steps) => ({ role: 'assistant', steps })),
  );
  // A millisecond apart and all in the past, so that the user's next message sorts after them.
  const ended = Date.now();
  const began = ended - messages.length;
  const stored = messages.map((message, index) => {
    const created = began + index;
    return { ...message, id: newId('msg', created), created };
  });
  return { sessionID: newId('ses', began), began, ended, stored };
}

export function finishOf(steps: readonly NativeStep[]): string {
  return steps.at(-1)?.type === 'tool' ? 'tool-calls' : 'stop';
}

/** `model` is `provider/model`, where the model's own name may hold slashes. */
export function routeOf(model: string): { readonly providerID: string; readonly modelID: string } {
  const [providerID = '', ...rest] = model.split('/');
  return { providerID, modelID: rest.join('/') };
}

/** OpenCode sorts by id: 48 bits of time and counter, inverted for a session so that the newest is first. */
export function newId(prefix: 'ses' | 'msg' | 'prt', at: number, counter = 0): string {
  const rising = BigInt(at) * 4096n + BigInt(counter + 1);
  const order = BigInt.asUintN(48, prefix === 'ses' ? ~rising : rising);
  return `${prefix}_${order.toString(16).padStart(12, '0')}${nodeCrypto().randomBytes(7).toString('hex')}`;
}

/** A stored message's results reach the model after all its text, so each result ends a message. */
function modelCallsIn(steps: readonly NativeStep[]): NativeStep[][] {
  const calls: NativeStep[][] = [[]];
  for (const step of steps) {
    calls.at(-1)?.push(step);
    if (step.type === 'tool') calls.push([]);
  }
  return calls.filter((call) => call.length > 0);
}
