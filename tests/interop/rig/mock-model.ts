import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import type { TestContext } from 'node:test';
import { asObject, type JsonObject, tryParseJson } from '../../../tools/lib/json/json.ts';
import { anthropicMessages } from './protocols/anthropic-messages.ts';
import { chatCompletions } from './protocols/chat-completions.ts';
import { generateContent } from './protocols/generate-content.ts';
import { openaiResponses } from './protocols/openai-responses.ts';
import type { Conversation, Protocol, Reply } from './protocols/protocol.ts';

const PROTOCOLS = [anthropicMessages, openaiResponses, chatCompletions, generateContent];

export const STOCK_ANSWER = 'Nothing more to do.';

export interface ModelRequest extends Conversation {
  readonly body: JsonObject;
  /** All the parts' text. */
  readonly text: string;
}

export type Step = Reply | ((request: ModelRequest) => Reply);

/** Answers a request that is no turn of the agent's, such as one for a title. `undefined` for a turn. */
export type SideAnswer = (request: ModelRequest) => Reply | undefined;

export interface MockModel {
  /** `http://127.0.0.1:PORT`, under which any base path is served. */
  readonly url: string;
  /** The agent's turns so far, oldest first. */
  readonly requests: ModelRequest[];
  /** Replaces the script. A turn takes one step, but a refusal stays; once none is left, turns get `STOCK_ANSWER`. */
  script(...steps: Step[]): void;
}

const titleWithoutTools: SideAnswer = ({ tools }) => (tools.length === 0 ? { text: '{"title":"A title"}' } : undefined);

/** A scripted model on loopback that speaks every harness's protocol. It stops when the test ends. */
export async function startMockModel(
  test: Pick<TestContext, 'after'>,
  sideAnswer = titleWithoutTools,
): Promise<MockModel> {
  const requests: ModelRequest[] = [];
  let steps: Step[] = [];

  const replyTo = (request: ModelRequest): Reply => {
    const aside = sideAnswer(request);
    if (aside) return aside;
    requests.push(request);
    const [step = { text: STOCK_ANSWER }] = steps;
    const reply = typeof step === 'function' ? step(request) : step;
    // A harness may retry, and must be refused again.
    if (reply.status === undefined) steps.shift();
    return reply;
  };

  const server = createServer((incoming, response) => {
    serve(incoming, response, replyTo).catch((error) => refuse(response, 400, `The mock model failed: ${error}`));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    script(...next) {
      steps = next;
    },
  };
}

async function serve(incoming: IncomingMessage, response: ServerResponse, replyTo: (request: ModelRequest) => Reply) {
  const [path = ''] = (incoming.url ?? '').split('?');
  const body = asObject(tryParseJson(await readText(incoming)));
  const protocol = PROTOCOLS.find((known) => incoming.method === 'POST' && known.path.test(path));
  if (!protocol) return refuse(response, 404, `The mock model does not serve ${path}.`);

  const conversation = protocol.read(body, path);
  const reply = replyTo({ ...conversation, body, text: conversation.parts.map(({ text }) => text).join('\n') });
  if (reply.status !== undefined) return refuse(response, reply.status, reply.text ?? 'Refused.', reply.error);
  return answer(response, protocol, reply, conversation.model, protocol.isStreamed(body, path));
}

function answer(response: ServerResponse, protocol: Protocol, reply: Reply, model: string, streamed: boolean): void {
  const id = randomBytes(8).toString('hex');
  const calls = (reply.calls ?? []).map((call, index) => ({ ...call, id: `call_${id}_${index}` }));
  const numbered = { ...reply, id, calls };
  if (!streamed && protocol.whole) {
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify(protocol.whole(numbered, model)));
    return;
  }
  const events = protocol.stream(numbered, model).map((event) => {
    if (typeof event === 'string') return `data: ${event}\n\n`;
    return `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  });
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.join(''));
}

/** One error body that each vendor's client understands. */
function refuse(response: ServerResponse, status: number, message: string, error?: JsonObject): void {
  const type = status === 429 ? 'rate_limit_error' : 'invalid_request_error';
  const body = { type: 'error', error: error ?? { type, code: status, message } };
  response.writeHead(status, { 'content-type': 'application/json', 'x-should-retry': 'false' });
  response.end(JSON.stringify(body));
}
