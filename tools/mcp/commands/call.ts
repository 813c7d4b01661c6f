import { readAll } from '../../lib/cli/io.ts';
import { defineVerb } from '../../lib/cli/verb.ts';
import { tryParseJson } from '../../lib/json/json.ts';
import { conform } from '../../lib/json/schema.ts';
import { answerCall } from '../call/answer.ts';
import { CALL_SCHEMA, type ToolCall } from '../call/request.ts';

export const verb = defineVerb({
  usage: '',
  description: 'Answers one tool call, from JSON on stdin. Only the MCP server calls it, and its shapes may change.',
  options: {},
  examples: ['handoff mcp-call --json < call.json'],
  exitCodes: { 0: 'Answered, also with a tool error', 2: 'Bad input' },
  async run({ surroundings, io }) {
    const input = readAll(io.stdin).toString();
    const call = conform<ToolCall>(tryParseJson(input) ?? null, CALL_SCHEMA, 'The call', 'invalid_input');
    const answer = await answerCall(call, surroundings);
    return { text: answer.text, json: answer };
  },
});
