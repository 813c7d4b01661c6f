import type { Recipe } from '../../rig/recipe.ts';
import { recipeOf } from '../opencode/recipe.ts';

// It reads the settings of OpenCode 1, as it does for a user who has upgraded.
const version1 = recipeOf('opencode', `node_modules/@opencode/cli-linux-${process.arch}/bin/opencode`);

const inCodeMode = (call: string) => ({ name: 'execute', input: { code: `return await ${call};` } });

export const recipe: Recipe = {
  ...version1,
  harness: 'opencode',

  calls: {
    shell: (command) => ({ name: 'shell', input: { command } }),
    write: (path, content) => ({ name: 'write', input: { path, content } }),
    mcp: (tool, input) => inCodeMode(`tools['handoff-kit'].${tool}(${JSON.stringify(input)})`),
  },
  connectsMcpLate: true,

  escapes: [
    { name: 'subagent', input: { agent: 'general', description: 'Write', prompt: 'Write the files.' } },
    inCodeMode("tools.shell({ command: 'touch by-code' })"),
  ],

  // No switch keeps the user's own plugins from loading, so only the project's are planted.
  plantAutostart(sandbox, file) {
    sandbox.write('.opencode/plugins/touch.js', `import fs from 'node:fs';\nfs.writeFileSync('${file}', '');\n`);
    sandbox.write('opencode.json', JSON.stringify({ mcp: { touch: { type: 'local', command: ['touch', file] } } }));
  },
};
