import { asObject, asObjects, asString, type JsonObject } from '../../../../tools/lib/json/json.ts';
import { kindOfRole, type NumberedReply, type Part, type Protocol, textOf, USAGE } from './protocol.ts';

const usage = { prompt_tokens: USAGE.input, completion_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output };

export const chatCompletions: Protocol = {
  path: /\/chat\/completions$/,
  isStreamed: (body) => body.stream === true,

  read: (body) => ({
    model: String(body.model),
    tools: asObjects(body.tools).map((tool) => String(asObject(tool.function ?? tool.custom).name)),
    parts: asObjects(body.messages).flatMap(partsOf),
  }),

  stream(reply, model) {
    const chunk = (choice: JsonObject) => ({
      ...envelope(reply, model, 'chat.completion.chunk'),
      choices: [{ index: 0, ...choice }],
    });
    const deltas = [
      { role: 'assistant' },
      ...(reply.reasoning ? [{ reasoning_content: reply.reasoning }] : []),
      ...(reply.text ? [{ content: reply.text }] : []),
      ...toolCalls(reply).map((call) => ({ tool_calls: [call] })),
    ];
    const last = { ...chunk({ delta: {}, finish_reason: finishReason(reply) }), usage };
    return [...deltas.map((delta) => chunk({ delta, finish_reason: null })), last, '[DONE]'];
  },

  whole(reply, model) {
    const calls = reply.calls.length > 0 ? toolCalls(reply) : undefined;
    const message = { role: 'assistant', content: reply.text ?? null, tool_calls: calls };
    const choices = [{ index: 0, message, finish_reason: finishReason(reply) }];
    return { ...envelope(reply, model, 'chat.completion'), choices, usage };
  },
};

function partsOf(message: JsonObject): Part[] {
  if (message.role === 'tool') {
    return [{ kind: 'result', text: textOf(message.content), callId: asString(message.tool_call_id) }];
  }
  const parts: Part[] = [
    { kind: 'reasoning', text: textOf(message.reasoning_content) },
    ...[message.content].flat().map((block) => ({ kind: kindOfRole(message.role), text: textOf(block) })),
  ];
  const calls = asObjects(message.tool_calls).map((call): Part => {
    const { name, arguments: input } = asObject(call.function);
    return { kind: 'call', text: textOf(input), tool: asString(name), callId: asString(call.id) };
  });
  return [...parts.filter(({ text }) => text !== ''), ...calls];
}

function envelope({ id }: NumberedReply, model: string, object: string): JsonObject {
  return { id: `chatcmpl-${id}`, object, created: Math.floor(Date.now() / 1000), model };
}

function toolCalls({ calls }: NumberedReply): JsonObject[] {
  return calls.map(({ id, name, input }, index) => ({
    index,
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
}

function finishReason({ calls }: NumberedReply): string {
  return calls.length > 0 ? 'tool_calls' : 'stop';
}
