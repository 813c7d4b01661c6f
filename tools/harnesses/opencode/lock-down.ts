// OpenCode's own `plan` agent still has a shell. What holds is an agent of ours that is offered no tool but reading.
import { KitError } from '../../lib/errors.ts';
import { asObject, isObject, tryParseJson } from '../../lib/json.ts';
import type { Surroundings } from '../../lib/user-folders.ts';
import type { Launch } from '../program.ts';

/** Config layers are merged by name, so this is one that no user's own agent has. */
const AGENT = 'handoff-kit-read-only';
const PERMISSION = { '*': 'deny', read: 'allow', grep: 'allow', glob: 'allow', list: 'allow' };

export function lockDown({ env }: Surroundings): Pick<Launch, 'args' | 'env'> {
  // The user may keep a provider in this variable, so ours is added to what it holds.
  const config = tryParseJson(env.OPENCODE_CONFIG_CONTENT || '{}');
  if (!isObject(config)) {
    throw new KitError('bad_config', 'Cannot lock OpenCode down: OPENCODE_CONFIG_CONTENT is not a plain JSON object.');
  }
  const agent = { ...asObject(config.agent), [AGENT]: { mode: 'primary', permission: PERMISSION } };
  return {
    args: ['--pure', `--agent=${AGENT}`],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...config, agent }),
      // The repository's own config could start programs, or give our agent more rights.
      OPENCODE_DISABLE_PROJECT_CONFIG: '1',
    },
  };
}
