// OpenCode's own `plan` agent still has a shell. What holds is an agent of ours that is offered no tool but reading.

import type { Surroundings } from '../../../lib/places/user-folders.ts';
import type { Launch } from '../../contract/program.ts';
import { type Brand, variableName } from './brand.ts';
import { withAgent } from './with-agent.ts';

/** Config layers are merged by name, so this is one that no user's own agent has. */
const AGENT = 'handoff-kit-read-only';
const PERMISSION = { '*': 'deny', read: 'allow', grep: 'allow', glob: 'allow', list: 'allow' };

export function lockDown(brand: Brand, surroundings: Surroundings): Pick<Launch, 'args' | 'env'> {
  return {
    args: [`--agent=${AGENT}`],
    env: {
      ...withAgent(brand, AGENT, { mode: 'primary', permission: PERMISSION }, surroundings),
      // The repository's own config could start programs, or give our agent more rights.
      [variableName(brand, 'DISABLE_PROJECT_CONFIG')]: '1',
    },
  };
}
