// The table of what works, in refs/ADAPTERS.md, says what the harnesses declare and what the interop suite runs.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { HARNESSES } from '../../tools/harnesses/index.ts';
import { loadFormats } from '../../tools/harnesses/reading/formats.ts';
import { repositoryRoot } from '../support/sandbox.ts';

const manual = fs.readFileSync(path.join(repositoryRoot, 'refs/ADAPTERS.md'), 'utf8');

function rowsUnder(heading: string) {
  const section = manual.split(/^## /m).find((text) => text.startsWith(`${heading}\n`)) ?? '';
  const rows = [...section.matchAll(/^\| `([^`]+)` \| (.*) \|$/gm)];
  return new Map(rows.map(([, name, cells]) => [name, cells.split(' | ')]));
}

/** The text of the pins of a harness's interop recipes. Empty where it has none. */
function pinsOf(name: string) {
  const folder = path.join(repositoryRoot, 'tests/interop/harnesses');
  const files = (fs.readdirSync(folder, { recursive: true }) as string[]).filter((file) => file.startsWith(name));
  const pins = files.filter((file) => !/lock|\.ts$/.test(file) && fs.statSync(path.join(folder, file)).isFile());
  return pins.map((file) => fs.readFileSync(path.join(folder, file), 'utf8')).join('');
}

test('the tables have a row for each harness, and no other', () => {
  for (const heading of ['What works', 'Stores']) {
    assert.deepEqual([...rowsUnder(heading).keys()].sort(), HARNESSES.map(({ name }) => name).sort(), heading);
  }
});

for (const harness of HARNESSES) {
  test(`the row of ${harness.name} says what it declares`, async () => {
    const [versions = '', ...cells] = rowsUnder('What works').get(harness.name) ?? [];
    const [program, setup] = [await harness.program?.(), await harness.setup?.()];
    const [, launch, ...optional] = cells;
    const declared = [program?.writeSession, program?.canLockDown, harness.hooks, setup?.userSkills, setup?.mcp];

    assert.equal(launch === 'by hand', program === undefined);
    assert.deepEqual(
      optional.map((cell) => cell !== 'none'),
      declared.map(Boolean),
    );
    assert.equal(harness.hooks === undefined, setup?.hooks === undefined);
    const verified = cells.some((cell) => cell.includes('VERIFIED')) ? versions.split(', ') : [];
    for (const version of verified) assert.ok(pinsOf(harness.name).includes(version), version);
  });
}

test('each format has a name of its own, which is that of a harness that reads it', async () => {
  for (const format of await loadFormats()) {
    assert.equal(await HARNESSES.find(({ name }) => name === format.name)?.format(), format, format.name);
  }
});
