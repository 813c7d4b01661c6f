import { loadVerb } from '../../lib/cli/program.ts';
import type { OptionSpec } from '../../lib/cli/verb.ts';
import { isObject, type JsonObject } from '../../lib/json/json.ts';
import { conform } from '../../lib/json/schema.ts';
import { argumentName, type Field, type Tool } from './tool.ts';

const FOLDER: Field = { type: 'string', description: "Another worktree or workspace folder than the server's own" };

/** Made from the verb's own declaration. An option that the tool does not list is an unknown key. */
export async function inputSchemaOf(tool: Tool): Promise<Field> {
  const verb = await loadVerb(tool.program, tool.verb);
  const options = Object.entries(tool.options).map(([name, help]) => {
    const spec = verb.options[name];
    if (!spec) throw new Error(`${tool.name} offers --${name}, which "${tool.verb}" does not have.`);
    const description = help === true ? spec.help.replace(/; repeatable$/, '') : help;
    return [argumentName(name), { ...typeOf(spec), description }];
  });
  return {
    type: 'object',
    properties: { ...tool.fields, ...Object.fromEntries(options), folder: FOLDER },
    required: tool.required,
    additionalProperties: false,
  };
}

export async function checkInput(tool: Tool, input: JsonObject): Promise<JsonObject> {
  return conform(withoutBlanks(input), await inputSchemaOf(tool), `Bad arguments for ${tool.name}`, 'usage');
}

/** The listed options that the caller has set, under the verb's names. */
export function optionsIn(tool: Tool, input: JsonObject): JsonObject {
  return Object.fromEntries(Object.keys(tool.options).map((name) => [name, input[argumentName(name)]]));
}

function typeOf(spec: OptionSpec): Field {
  if (spec.type === 'boolean') return { type: 'boolean' };
  if (spec.type === 'integer') return { type: 'integer', minimum: spec.min ?? 0, maximum: spec.max };
  const text = { type: 'string', enum: spec.choices };
  return spec.multiple ? { type: 'array', items: text } : text;
}

/** Models write `null` or an empty text for what they leave out. */
function withoutBlanks(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutBlanks);
  if (!isObject(value)) return value;
  const given = Object.entries(value).filter(([, field]) => field !== null && field !== '');
  return Object.fromEntries(given.map(([key, field]) => [key, withoutBlanks(field)]));
}
