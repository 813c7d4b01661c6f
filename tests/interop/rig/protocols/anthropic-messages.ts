import { asObjects, asString, type JsonObject } from '../../../../tools/lib/json/json.ts';
import { kindOfRole, type NumberedReply, type Part, type Protocol, textOf, USAGE } from './protocol.ts';

export const anthropicMessages: Protocol = {
  path: /\/messages$/,
  isStreamed: (body) => body.stream === true,

  read: (body) => ({
    model: String(body.model),
    tools: asObjects(body.tools).map((tool) => String(tool.name)),
    parts: [{ kind: 'system', text: textOf(body.system) }, ...asObjects(body.messages).flatMap(partsOf)],
  }),

  stream: (reply, model) => [
    { type: 'message_start', message: { ...message(reply, model), content: [], stop_reason: null } },
    ...blocksOf(reply).flatMap(({ start, deltas }, index) => [
      { type: 'content_block_start', index, content_block: start },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: stopReason(reply) }, usage: { output_tokens: USAGE.output } },
    { type: 'message_stop' },
  ],

  whole: (reply, model) => ({ ...message(reply, model), content: [{ type: 'text', text: reply.text }] }),
};

function partsOf({ role, content }: JsonObject): Part[] {
  const blocks = typeof content === 'string' ? [{ text: content }] : asObjects(content);
  return blocks.map((block: JsonObject): Part => {
    if (block.type === 'thinking') return { kind: 'reasoning', text: textOf(block.thinking) };
    if (block.type === 'tool_use') {
      return {
        kind: 'call',
        text: JSON.stringify(block.input),
        tool: asString(block.name),
        callId: asString(block.id),
      };
    }
    if (block.type === 'tool_result') {
      return { kind: 'result', text: textOf(block.content), callId: asString(block.tool_use_id) };
    }
    return { kind: kindOfRole(role), text: textOf(block) };
  });
}

function message(reply: NumberedReply, model: string): JsonObject {
  const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output };
  return { id: `msg_${reply.id}`, type: 'message', role: 'assistant', model, stop_reason: stopReason(reply), usage };
}

function stopReason({ calls }: NumberedReply): string {
  return calls.length > 0 ? 'tool_use' : 'end_turn';
}

function blocksOf({ reasoning, text, calls }: NumberedReply): { start: JsonObject; deltas: JsonObject[] }[] {
  const thought = [
    { type: 'thinking_delta', thinking: reasoning },
    { type: 'signature_delta', signature: 'bW9jaw==' },
  ];
  return [
    ...(reasoning ? [{ start: { type: 'thinking', thinking: '', signature: '' }, deltas: thought }] : []),
    ...(text ? [{ start: { type: 'text', text: '' }, deltas: [{ type: 'text_delta', text }] }] : []),
    ...calls.map(({ id, name, input }) => ({
      start: { type: 'tool_use', id, name, input: {} },
      deltas: [{ type: 'input_json_delta', partial_json: JSON.stringify(input) }],
    })),
  ];
}
