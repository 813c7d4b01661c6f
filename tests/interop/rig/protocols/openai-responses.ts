import { asObjects, asString, type JsonObject } from '../../../../tools/lib/json/json.ts';
import { kindOfRole, type NumberedReply, type Part, type Protocol, textOf, USAGE } from './protocol.ts';

export const openaiResponses: Protocol = {
  path: /\/responses$/,
  isStreamed: (body) => body.stream === true,

  read: (body) => ({
    model: String(body.model),
    // Tools may also be declared by an item of the input.
    tools: [body, ...asObjects(body.input)].flatMap(toolNames),
    parts: [{ kind: 'system', text: textOf(body.instructions) }, ...asObjects(body.input).flatMap(partsOf)],
  }),

  stream(reply) {
    const id = `resp_${reply.id}`;
    const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output };
    return [
      { type: 'response.created', response: { id } },
      ...itemsOf(reply).map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id, usage } },
    ];
  },
};

/** A namespace holds further tools. */
function toolNames(holder: JsonObject): string[] {
  return asObjects(holder.tools).flatMap((tool) => (tool.tools ? toolNames(tool) : [String(tool.name ?? tool.type)]));
}

function partsOf(item: JsonObject): Part[] {
  const type = String(item.type);
  const callId = asString(item.call_id);
  if (type === 'reasoning') return [{ kind: 'reasoning', text: textOf(item.summary) }];
  if (type.endsWith('_call_output')) return [{ kind: 'result', text: textOf(item.output), callId }];
  if (type.endsWith('_call')) {
    return [{ kind: 'call', text: textOf(item.arguments ?? item.input), tool: asString(item.name), callId }];
  }
  return [item.content ?? []].flat().map((block) => ({ kind: kindOfRole(item.role), text: textOf(block) }));
}

function itemsOf({ id, reasoning, text, calls }: NumberedReply): JsonObject[] {
  const thought = { type: 'reasoning', id: `rs_${id}`, summary: [{ type: 'summary_text', text: reasoning }] };
  const phase = calls.length > 0 ? 'commentary' : 'final_answer';
  const message = {
    type: 'message',
    id: `msg_${id}`,
    role: 'assistant',
    phase,
    content: [{ type: 'output_text', text }],
  };
  return [
    ...(reasoning ? [thought] : []),
    ...(text ? [message] : []),
    ...calls.map(({ id, name, input }) =>
      typeof input === 'string'
        ? { type: 'custom_tool_call', call_id: id, name, input }
        : { type: 'function_call', call_id: id, name, arguments: JSON.stringify(input) },
    ),
  ];
}
