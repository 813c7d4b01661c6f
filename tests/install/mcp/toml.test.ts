import assert from 'node:assert/strict';
import fs from 'node:fs';
import { type TestContext, test } from 'node:test';
import { setup } from '../../../tools/harnesses/codex/setup.ts';
import { readServerList } from '../../../tools/install/mcp/server-list.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { createMachine } from '../machine.ts';

const ENTRY = { command: 'C:\\Zoë "x"\x7f/bin/handoff', args: ['mcp'] };
const HEADER = '[mcp_servers.handoff-kit]';

function reader(t: TestContext) {
  const sandbox = createSandbox(t);
  return (text: string | Buffer) => readServerList(sandbox.write('config.toml', text), setup.mcp);
}

const LAYOUTS = {
  empty: '',
  'only a newline': '\n',
  'no newline at the end': 'model = "o" # mine',
  'blank lines at the end': 'model = "o"\n\n\n',
  'CRLF and a byte order mark': '\ufeff[tui]\r\nnotifications = true\r\n',
  'CRLF, with none at the end': 'a = 1\r\nb = 2',
  'other servers': '[mcp_servers]\none = { command = "a" }\n\n[mcp_servers."two.b".env]\nKEY = \'c:\\\'\n',
  'dotted keys': 'mcp_servers.one.command = "a"\n',
  'our header inside strings': `a = """\n${HEADER}\n\\""" ""\n""""\nb = '''\n${HEADER}\n'''''\nc = ""\n# ${HEADER}\n`,
  'lists that look like headers': 'a = [\n  ["mcp_servers"], # one ]\n  [1.5e+3, 1979-05-27 07:32:00Z],\n]\n[[b.c]]\n',
  'our name elsewhere': '[profiles.x.mcp_servers.handoff-kit]\ncommand = "theirs"\n',
};

for (const [layout, text] of Object.entries(LAYOUTS)) {
  test(`our table is appended, and removing it gives back every byte: ${layout}`, (t) => {
    const read = reader(t);
    assert.equal(read(text).entry, undefined);
    const added = read(text).withEntry(ENTRY);
    assert.ok(added.startsWith(text));
    assert.deepEqual(read(added).entry, ENTRY);
    assert.equal(read(added).withoutEntry('entry'), text);
  });
}

test('a change touches only its own value, and a removal takes the inner tables but no line of comment', (t) => {
  const read = reader(t);
  const file = (command: string, args: string) => `[ mcp_servers . 'handoff-kit' ]
command = ${command} # where it is
startup_timeout_sec = 20
${args}
# About the terminal.
[tui]

[mcp_servers.handoff-kit.tools.brief]
approval_mode = "approve"
`;
  const changed = read(file("'old'", '')).withEntry({ command: 'new', args: ['mcp'] });
  assert.equal(changed, file('"new"', 'args = ["mcp"]\n'));
  assert.equal(read(changed).withoutEntry('file'), '\n# About the terminal.\n[tui]\n');
});

for (const [text, cause] of [
  ['mcp_servers = { one = { command = "a" } }\n', /"mcp_servers" is in a form that cannot be edited safely/],
  ['[[mcp_servers]]\n', /cannot be edited safely/],
  ['[mcp_servers]\nhandoff-kit = { command = "a" }\n', /"handoff-kit" is in a form that cannot be edited safely/],
  ['a = 1\nb = "secret\n', /not valid TOML: line 2: expected a value\.$/],
  ['a = """\nopen\n', /line 1: expected a value/],
  ['a = [1,\n', /line 2: expected a value/],
  ['[a] b\n', /expected the end of the line/],
  [`a = ${'['.repeat(100_000)}`, /less nesting/],
  [Buffer.from('# Zo\xeb\n', 'latin1'), /not UTF-8/],
] as const) {
  test(`refused: ${JSON.stringify(text.toString().slice(0, 50))}`, (t) => {
    assert.throws(() => reader(t)(text).withEntry(ENTRY), { name: 'KitError', message: cause });
  });
}

test("update adds the variables that are missing, and keeps the user's", (t) => {
  const { at, read, write, kit } = createMachine(t);
  const config = '.codex/config.toml';
  fs.chmodSync(write(config, '# Mine.\n'), 0o640);
  kit('--harness', 'codex', '--mcp');
  const theirs = 'env_vars = ["MINE", { "name" = "FAR", "source" = "remote" }';
  write(config, read(config).replace(/^env_vars.*/m, `${theirs}]\nenabled = false`));
  kit('update');
  assert.ok(read(config).includes(`${theirs}, "HANDOFFS_ROOT", `));
  assert.match(read(config), /^enabled = false$/m);
  kit('remove');
  assert.equal(read(config), '# Mine.\n');
  assert.equal(fs.statSync(at(config)).mode & 0o777, 0o640);
});
