import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { eventsIn } from '../../../../tools/harnesses/launch/run-output.ts';
import { asObject, asObjects } from '../../../../tools/lib/json/json.ts';
import type { Sandbox } from '../../../support/sandbox.ts';

/** The server drops what it has not answered when its input ends, so that stays open for up to a minute. */
const ASK_SERVER = `: > "$0"; tries=0
  { cat; until grep -q '"id":2' "$0" || [ $((tries += 1)) -gt 600 ]; do sleep 0.1; done; } | codex app-server > "$0"`;

/** Does what a user does on Codex's start screen. Until then, it skips a hook in silence. */
export function trustHooks({ folder, home, cwd, env }: Sandbox): void {
  const requests = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } },
    { id: 2, method: 'hooks/list', params: { cwds: [cwd] } },
  ];
  const output = path.join(folder, 'hooks-listed');
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join('');
  spawnSync('sh', ['-c', ASK_SERVER, output], { cwd, env, input });

  const answer = eventsIn(fs.readFileSync(output, 'utf8')).find(({ id }) => id === 2);
  const hooks = asObjects(asObject(answer?.result).data).flatMap((entry) => asObjects(entry.hooks));
  assert.ok(hooks.length > 0, `Codex lists no hook: ${JSON.stringify(answer)}`);
  for (const { key, currentHash } of hooks) {
    const trust = `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = ${JSON.stringify(currentHash)}\n`;
    fs.appendFileSync(path.join(home, '.codex/config.toml'), trust);
  }
}
