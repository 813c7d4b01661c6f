import assert from 'node:assert/strict';
import fs from 'node:fs';
import { type TestContext, test } from 'node:test';
import { setup } from '../../../tools/harnesses/continue/setup.ts';
import { readServerList } from '../../../tools/install/mcp/server-list.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { createMachine } from '../machine.ts';

const ENTRY = { command: 'C:\\Zoë "x": #1/bin/handoff', args: ['mcp'] };
const ITEM = JSON.stringify({ name: 'handoff-kit', ...ENTRY });
const OTHER = '- name: docs\n  command: npx\n  args:\n    - docs\n';

function reader(t: TestContext) {
  const sandbox = createSandbox(t);
  return (text: string) => readServerList(sandbox.write('config.yaml', text), setup.mcp);
}

const LAYOUTS = {
  'no list': ['name: Mine\n', `name: Mine\nmcpServers:\n  - ${ITEM}\n`],
  'no newline at the end': ['name: Mine # so', `name: Mine # so\nmcpServers:\n  - ${ITEM}`],
  'CRLF and a byte order mark': ['\ufeffname: Mine\r\n', `\ufeffname: Mine\r\nmcpServers:\r\n  - ${ITEM}\r\n`],
  'an empty list': ['mcpServers: [] # none\nrules: []\n', `mcpServers: # none\n  - ${ITEM}\nrules: []\n`],
  'items at the margin': [`mcpServers:\n${OTHER}rules:\n- a\n`, `mcpServers:\n- ${ITEM}\n${OTHER}rules:\n- a\n`],
  'items set in, after a comment': [
    'mcpServers:\n# Ours\n    - uses: acme/docs\n',
    `mcpServers:\n    - ${ITEM}\n# Ours\n    - uses: acme/docs\n`,
  ],
  'our name elsewhere': [
    '---\nmodels:\n  - name: handoff-kit\n    mcpServers: 1\n',
    `---\nmodels:\n  - name: handoff-kit\n    mcpServers: 1\nmcpServers:\n  - ${ITEM}\n`,
  ],
};

for (const [layout, [text, expected]] of Object.entries(LAYOUTS)) {
  test(`our item is added, and removing it gives back every byte: ${layout}`, (t) => {
    const read = reader(t);
    const { entry, lacks, withEntry } = read(text);
    assert.equal(entry, undefined);
    assert.equal(withEntry(ENTRY), expected);
    assert.deepEqual(read(expected).entry, ENTRY);
    assert.equal(read(expected).withoutEntry(lacks), text);
  });
}

test('an item that a formatter has spread over lines is still ours, and is replaced whole', (t) => {
  const list = reader(t)('mcpServers:\n  - {\n      "name": "handoff-kit",\n      "command": "old"\n    }\n# End\n');
  assert.deepEqual(list.entry, { command: 'old' });
  assert.equal(list.withEntry(ENTRY), `mcpServers:\n  - ${ITEM}\n# End\n`);
});

test('a form that lines cannot be added to is refused with the cure', (t) => {
  const read = reader(t);
  for (const text of ['{"name": "a"}\n', 'mcpServers: [{name: a}]\n', 'mcpServers: *all\n', 'mcpServers:\n  a: 1\n']) {
    assert.throws(() => read(text), /cannot be edited safely\. Write "mcpServers:" on a line of its own/);
  }
});

test("Continue's config is never created, and a server of the user's with our name stays", (t) => {
  const { at, expect, kit, read, write } = createMachine(t);
  const file = '.continue/config.yaml';
  const install = ['install', '--mcp', '--harness', 'continue'];
  assert.match(kit(...install).stderr, /Continue has no file of MCP servers that we can edit/);
  assert.equal(fs.existsSync(at(file)), false);

  const theirs = 'mcpServers:\n  - name: handoff-kit\n    command: mine\n';
  write(file, theirs);
  assert.match(expect(1, install).stderr, /that the installer did not write/);
  assert.equal(read(file), theirs);

  write(file, 'name: Mine\n');
  kit(...install);
  assert.match(read(file), /bin\/handoff","args":\["mcp"\]/);
  kit('remove');
  assert.equal(read(file), 'name: Mine\n');
});
