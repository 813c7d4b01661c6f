import { inputSchemaOf } from './input.ts';
import type { Tool } from './tool.ts';

/** The tool as `tools/list` gives it. Stores only grow, and nothing leaves the machine. */
export async function describeTool(tool: Tool): Promise<object> {
  const { name, title, description, program, verb, captures } = tool;
  const readOnlyHint = program.verbs[verb]?.readsOnly === true && !captures;
  const writing = { destructiveHint: false, idempotentHint: captures === true };
  return {
    name,
    title,
    description,
    inputSchema: await inputSchemaOf(tool),
    annotations: { readOnlyHint, ...(!readOnlyHint && writing), openWorldHint: false },
  };
}
