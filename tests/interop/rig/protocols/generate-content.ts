import { asObject, asObjects, asString, type JsonObject } from '../../../../tools/lib/json/json.ts';
import { kindOfRole, type NumberedReply, type Part, type Protocol, textOf, USAGE } from './protocol.ts';

const PATH = /\/models\/([^/:]+):(?:streamG|g)enerateContent$/;

/** The Gemini API. */
export const generateContent: Protocol = {
  path: PATH,
  isStreamed: (_body, path) => path.includes(':stream'),

  read: (body, path) => ({
    model: PATH.exec(path)?.[1] ?? '',
    tools: asObjects(body.tools).flatMap((tool) =>
      asObjects(tool.functionDeclarations).map(({ name }) => String(name)),
    ),
    parts: [
      { kind: 'system', text: textOf(asObject(body.systemInstruction).parts) },
      ...asObjects(body.contents).flatMap(({ role, parts }) => asObjects(parts).map((part) => partOf(part, role))),
    ],
  }),

  stream: (reply) => [response(reply)],
  whole: response,
};

function partOf(part: JsonObject, role: unknown): Part {
  if (!part.functionCall && !part.functionResponse) {
    return { kind: part.thought ? 'reasoning' : kindOfRole(role), text: textOf(part) };
  }
  const { id, name, args, response } = asObject(part.functionCall ?? part.functionResponse);
  const kind = part.functionCall ? 'call' : 'result';
  return { kind, text: JSON.stringify(args ?? response ?? {}), tool: asString(name), callId: asString(id) };
}

function response({ reasoning, text, calls }: NumberedReply): JsonObject {
  const parts = [
    ...(reasoning ? [{ text: reasoning, thought: true }] : []),
    ...(text ? [{ text }] : []),
    ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } })),
  ];
  const { input, output } = USAGE;
  return {
    candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
  };
}
