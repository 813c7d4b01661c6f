import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { bundleExecutables } from '../../scripts/executables/bundle.ts';
import { createSandbox } from '../support/sandbox.ts';

const SOURCES = {
  'shared.ts': `
    export const calls = [];
    export const text = \`import a from "node:fs";\nexport { a };\`;`,
  'verb.ts': `
    import path, { sep as separator } from 'node:path';
    import * as os from 'node:os';
    import { calls } from './shared.ts';
    calls.push(path.basename('a' + separator + 'é'), typeof os.EOL);`,
  'unused.ts': `throw new Error('An unused verb ran.');`,
  'tool.ts': `#!/usr/bin/env node
    import { calls, text } from './shared.ts';
    const verbs = { verb: () => import('./verb.ts'), unused: () => import('./unused.ts') };
    verbs[process.argv[2]]().then(() => console.log(JSON.stringify([calls, text, import.meta.url])));`,
};

const REPORTS_CACHE_USE = `
  const vm = require('node:vm');
  vm.Script = class extends vm.Script {
    constructor(...args) { super(...args); console.error(this.cachedDataRejected ? 'compiled' : 'cached'); }
  };`;

test('an executable runs from the code cache, and alike from its source where the cache is refused', async (t) => {
  const sandbox = createSandbox(t);
  for (const [file, source] of Object.entries(SOURCES)) sandbox.write(file, source);
  const dist = path.join(sandbox.cwd, 'dist');
  await bundleExecutables([[path.join(sandbox.cwd, 'tool.ts')]], dist);
  const args = ['--require', sandbox.write('report.cjs', REPORTS_CACHE_USE), path.join(dist, 'tool.cjs'), 'verb'];
  const run = () => {
    const { stdout, stderr } = spawnSync(process.execPath, args, { env: sandbox.env, encoding: 'utf8' });
    return [JSON.parse(stdout), new Set(stderr.trim().split('\n'))];
  };
  const expected = [['é', 'string'], 'import a from "node:fs";\nexport { a };', `file://${dist}/tool.cjs`];

  assert.deepEqual(run(), [expected, new Set(['cached'])]);
  fs.truncateSync(path.join(dist, 'chunks.cache'));
  assert.deepEqual(run(), [expected, new Set(['compiled'])]);
});
