import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { runInProcess } from '../support/in-process.ts';
import { createSandbox, fixture } from '../support/sandbox.ts';

/** A machine with the store and the config of this folder of `fixtures/formats/`, in a clone of their repository. */
export function openFixture(t: TestContext, name: string) {
  const sandbox = createSandbox(t);
  const fileOf = (...parts: string[]) => fixture('formats', name, ...parts);
  const config = path.join(sandbox.home, '.config/handoff-kit');
  const places = { store: sandbox.root, 'store/state': sandbox.state, config };
  for (const [part, place] of Object.entries(places)) {
    if (fs.existsSync(fileOf(part))) fs.cpSync(fileOf(part), place, { recursive: true });
  }
  sandbox.git(['clone', '--quiet', fixture('formats', 'shop.bundle'), '.']);

  /** Runs a line such as `review status`, which must end with this exit code, and gives its JSON. */
  const expect = async (status: number, line: string, ...more: string[]) => {
    const run = await runInProcess(sandbox, [...line.split(' '), ...more, '--json']);
    assert.equal(run.status, status, `${line}: ${run.stderr}${run.stdout}`);
    return run.json();
  };
  const handoff = (line: string, ...more: string[]) => expect(0, line, ...more);
  const textsOf = async (id: string) => (await handoff('show --turns 1..', id)).map(({ text }) => text);
  return { ...sandbox, fileOf, config, expect, handoff, textsOf };
}
