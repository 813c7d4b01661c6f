import { KitError } from '../../lib/errors/errors.ts';
import { asObject, isObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';

/** The environment that gives one agent these settings for one run. What the user keeps in the variable stays. */
export function withAgent(name: string, settings: JsonObject, { env }: Surroundings): Record<string, string> {
  const config = tryParseJson(env.OPENCODE_CONFIG_CONTENT || '{}');
  if (!isObject(config)) {
    throw new KitError('bad_config', 'Cannot add to OPENCODE_CONFIG_CONTENT: it is not a plain JSON object.');
  }
  const agents = asObject(config.agent);
  const agent = { ...agents, [name]: { ...asObject(agents[name]), ...settings } };
  return { OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...config, agent }) };
}
