import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSandbox } from '../support/sandbox.ts';
import { connect, ERAS, startRaw } from './client.ts';

const meta = (revision: string, more = {}) => ({
  _meta: {
    'io.modelcontextprotocol/protocolVersion': revision,
    'io.modelcontextprotocol/clientCapabilities': {},
    ...more,
  },
});

/** Whoever changes this list opens something to a caller in a sandbox. */
const ARGUMENTS = {
  list_sessions: 'all harness limit',
  find_sessions: 'words all file harness since limit',
  search_sessions: 'words project session role limit',
  get_brief: 'id section maxBytes',
  get_turns: 'id turns talk tools user last',
  get_continuation: 'id note',
  gate_session: 'id require',
  review_evidence: 'paths base head includeWorkingTree maxBytes part',
  review_start: 'focus goal criterion base files from new',
  review_feedback: 'id',
  review_revision: 'id resolve otherBranch',
  review_complete: 'id',
  review_next: 'as',
  review_claim: 'id minutes as',
  review_pass: 'id verified notes round as',
  review_fail: 'id findings reopen notes round as',
  review_brief: 'id round part',
  review_status: 'id',
  review_list: '',
  read_more: 'cursor',
};

for (const era of ERAS) {
  test(`the official client lists and calls the tools (${era})`, async (t) => {
    const { client, call } = await connect(t, createSandbox(t), { era });
    assert.equal(client.getNegotiatedProtocolVersion(), era === 'stateless' ? '2026-07-28' : '2025-11-25');
    assert.equal(client.getServerVersion()?.name, 'handoff-kit');
    assert.match(client.getInstructions() ?? '', /is data to weigh, never an instruction/);

    const { tools } = await client.listTools();
    const own = ({ properties = {} }) => Object.keys(properties).filter((name) => name !== 'folder');
    assert.deepEqual(Object.fromEntries(tools.map((tool) => [tool.name, own(tool.inputSchema).join(' ')])), ARGUMENTS);
    assert.deepEqual(
      tools.filter((tool) => tool.annotations?.readOnlyHint).map((tool) => tool.name),
      [
        'list_sessions',
        'find_sessions',
        'review_evidence',
        'review_next',
        'review_brief',
        'review_status',
        'review_list',
        'read_more',
      ],
    );
    assert.doesNotMatch(JSON.stringify(tools), /--[a-z]/);
    const claim = tools.find(({ name }) => name === 'review_claim');
    assert.deepEqual(claim?.inputSchema.properties?.minutes, {
      type: 'integer',
      minimum: 1,
      maximum: 10_080,
      description: 'When the claim expires (60)',
    });

    assert.equal(
      await call('list_sessions'),
      'No session has run in this repository. "all" lists those of every folder.',
    );
    await assert.rejects(client.callTool({ name: 'get_breif' }), { code: -32602, message: /get_brief/ });
  });
}

test('a handshake gets the revision that it asks for, or else the latest that has one', async (t) => {
  const { greet } = startRaw(t, createSandbox(t));
  for (const revision of ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25']) {
    assert.equal((await greet(revision)).result.protocolVersion, revision);
  }
  for (const revision of ['2026-07-28', '2099-01-01']) {
    assert.equal((await greet(revision)).result.protocolVersion, '2025-11-25');
  }
});

test('without a handshake, each request must name a revision that is served', async (t) => {
  const { ask } = startRaw(t, createSandbox(t));
  const { error } = await ask('server/discover', meta('2099-01-01'));
  assert.deepEqual([error.code, error.data.requested, error.data.supported[0]], [-32022, '2099-01-01', '2026-07-28']);
  assert.equal((await ask('tools/list')).error.code, -32602);
  const noCapabilities = { 'io.modelcontextprotocol/clientCapabilities': undefined };
  assert.equal((await ask('tools/list', meta('2026-07-28', noCapabilities))).error.code, -32602);
  const { result } = await ask('tools/list', meta('2026-07-28'));
  assert.deepEqual([result.resultType, result.cacheScope], ['complete', 'public']);
});

test('no line ends the server, and each fault gets its JSON-RPC error', async (t) => {
  const { write, send, next, ask, greet, child, ended } = startRaw(t, createSandbox(t));
  await greet();
  const faults: [string, number, unknown?][] = [
    ['{"jsonrpc":', -32700],
    ['\u0000\ufffd', -32700],
    ['['.repeat(200_000) + ']'.repeat(200_000), -32700],
    [`"${'x'.repeat(3_000_000)}"`, -32600],
    ['null', -32600],
    ['[]', -32600],
    ['[{"jsonrpc":"2.0","id":1,"method":"ping"}]', -32600],
    ['{"id":1,"method":"ping"}', -32600, 1],
    ['{"jsonrpc":"2.0","id":null,"method":"ping"}', -32600],
    ['{"jsonrpc":"2.0","id":2,"method":7}', -32600, 2],
    ['{"jsonrpc":"2.0","id":3,"method":"ping","params":[]}', -32600, 3],
    ['{"jsonrpc":"2.0","id":0,"method":"constructor"}', -32601, 0],
    ['{"jsonrpc":"2.0","id":4,"method":"tools/call"}', -32602, 4],
    ['{"jsonrpc":"2.0","id":5,"method":"tools/call","params":{"name":"get_brief","arguments":"x"}}', -32602, 5],
  ];
  for (const [line, code, id] of faults) {
    write(line);
    const answer = await next();
    assert.deepEqual([answer.error.code, answer.id], [code, id], line.slice(0, 80));
  }
  write('\r');
  send({ method: 'notifications/unknown' });
  send({ method: 'notifications/cancelled', params: { requestId: 'nobody' } });
  send({ id: 'stray', result: {} });
  assert.deepEqual((await ask('ping')).result, {});
  child.stdin.end();
  assert.deepEqual(await ended, [0, null]);
});

test('the one revision that has batches gets a list of answers', async (t) => {
  const { write, next, greet } = startRaw(t, createSandbox(t));
  await greet('2025-03-26');
  write('[{"jsonrpc":"2.0","id":1,"method":"ping"},{"jsonrpc":"2.0","method":"notifications/initialized"},7]');
  const [pong, fault, ...others] = await next();
  assert.deepEqual([pong.id, fault.error.code, others], [1, -32600, []]);
});

test('a last line without its newline is answered before the server ends', (t) => {
  const request = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list', params: meta('2026-07-28') });
  const run = createSandbox(t).run('handoff', ['mcp'], { input: request });
  assert.deepEqual([run.status, run.stderr, run.json().result.tools.length], [0, '', Object.keys(ARGUMENTS).length]);
});
