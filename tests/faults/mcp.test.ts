// A client may send anything, a model may give any arguments, and either may end a call at any moment.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { tryParseJson } from '../../tools/lib/json/json.ts';
import { answerCall } from '../../tools/mcp/call/answer.ts';
import { Connection } from '../../tools/mcp/protocol/connection.ts';
import { META, REVISIONS } from '../../tools/mcp/protocol/revisions.ts';
import { createServer } from '../../tools/mcp/server/server.ts';
import { TOOLS } from '../../tools/mcp/tools/index.ts';
import { inputSchemaOf } from '../../tools/mcp/tools/input.ts';
import { verifyReview } from '../../tools/review/verify.ts';
import { storeSession } from '../mcp/client.ts';
import { FUZZ } from '../support/fuzz.ts';
import { contentsOf } from '../support/repository.ts';
import { oddValue, remember, withEveryNth } from './damage.ts';
import { createKiller } from './killer.ts';
import { activeReview, createSite, reviewsOf } from './site.ts';

const INTERNAL_ERROR = -32603;

test('any line gets at most one answer, each request gets its own, and none is an internal error', async (t) => {
  const { surroundings } = createSite(t);
  const message = fc
    .tuple(
      fc.constantFrom('initialize', 'ping', 'tools/list', 'tools/call', 'server/discover', 'notifications/cancelled'),
      fc.constantFrom(...REVISIONS),
      fc.integer({ min: 2, max: 40 }),
      fc.nat(40),
      oddValue,
    )
    .map(([method, revision, every, offset, value]) => {
      const [capabilities, clientInfo] = [{ roots: {} }, { name: 'editor' }];
      const _meta = { [META.revision]: revision, [META.capabilities]: capabilities, [META.client]: clientInfo };
      // The one tool that needs no process of its own.
      const call = { name: 'read_more', arguments: { cursor: 'a-1' } };
      const params = { protocolVersion: revision, capabilities, clientInfo, requestId: 1, _meta, ...call };
      return withEveryNth(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }), every, offset, value);
    });
  const line = fc.oneof(
    { weight: 6, arbitrary: message.map((value) => JSON.stringify(value)) },
    fc.array(message, { maxLength: 3 }).map((values) => JSON.stringify(values)),
    fc.tuple(message, fc.nat(200)).map(([value, length]) => JSON.stringify(value).slice(0, length)),
    fc.json(),
  );
  const property = fc.asyncProperty(fc.array(line), async (lines) => {
    const sent = [];
    const send = (reply: object) => void sent.push(JSON.parse(JSON.stringify(reply)));
    const connection = new Connection(createServer(surroundings, []), send, assert.fail);
    for (const text of lines) {
      await connection.receive(text);
      const [reply, ...more] = sent.splice(0);
      assert.deepEqual(more, []);
      if (/^\{"jsonrpc":"2\.0","id":1,"method":"/.test(text) && tryParseJson(text)) assert.equal(reply?.id, 1);
      for (const { jsonrpc, result, error } of [reply ?? []].flat()) {
        assert.ok(jsonrpc === '2.0' && !result !== !error && error?.code !== INTERNAL_ERROR);
      }
    }
  });
  await fc.assert(property, FUZZ);
});

const TEXTS = ['', ' ', '-', '--all', '..', '*', '(', 'a\0b', 'a\nb', '\ud800', '__proto__', 'x'.repeat(5000)];
const PLAUSIBLE = ['aaaa', 'cart.py', 'HEAD', '1', '1-2', '2d', 'rev'];

/** Mostly what the schema asks for, so that most calls get past it. */
function argumentFor(schema): fc.Arbitrary<unknown> {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.type === 'boolean') return fc.boolean();
  if (schema.type === 'integer') return fc.constantFrom(1, 1, 1, 0, 2, 2 ** 31, 2 ** 53 - 1);
  if (schema.type === 'array') return fc.array(argumentFor(schema.items), { maxLength: 2 });
  if (!schema.properties) return fc.oneof(fc.constantFrom(...PLAUSIBLE), fc.constantFrom(...TEXTS));
  const entries = Object.entries(schema.properties).map(([name, field]) => {
    const fitting = name === 'id' && schema.required?.includes(name) ? fc.constant('aaaa') : argumentFor(field);
    const given = fc.oneof({ weight: 8, arbitrary: fitting }, argumentFor({}), oddValue);
    return [
      name,
      schema.required?.includes(name) ? given : fc.oneof({ weight: 3, arbitrary: fc.constant(null) }, given),
    ];
  });
  return fc.record(Object.fromEntries(entries), { noNullPrototype: true });
}

test('any arguments of any tool get an answer, and leave the working tree alone and the reviews sound', async (t) => {
  const site = createSite(t);
  site.makeChange();
  storeSession(site, 'aaaa', (log) => log.user('Fix the cart.'));
  site.succeed('handoff-qa', 'consent', 'grant');
  site.succeed('handoff-review', 'start', '--as', 'dev');
  const restore = remember(site, site.root);
  const work = () => Object.entries(contentsOf(site.cwd)).filter(([name]) => !name.startsWith('.git'));
  const before = work();
  const inputs = await Promise.all(TOOLS.map(async (tool) => argumentFor(await inputSchemaOf(tool))));
  const calls = TOOLS.map(({ name }, index) => fc.record({ tool: fc.constant(name), input: inputs[index] }));
  const outcomes = { answered: 0, refused: 0 };

  const property = fc.asyncProperty(fc.oneof(...calls), async (call) => {
    restore();
    const { text, isError } = await answerCall(
      JSON.parse(JSON.stringify({ ...call, folders: [site.cwd] })),
      site.surroundings,
    );
    outcomes[isError ? 'refused' : 'answered']++;
    assert.notEqual(text, '');
    for (const { folder } of reviewsOf(site)) assert.deepEqual(verifyReview(site.surroundings, folder).warnings, []);
    assert.deepEqual(work(), before);
  });
  await fc.assert(property, { ...FUZZ, numRuns: Math.ceil(FUZZ.numRuns / 5) });
  assert.ok(outcomes.answered > 0 && outcomes.refused > 0);
  t.diagnostic(JSON.stringify(outcomes));
});

test('a killed call gives its verdict whole or not at all, and the next call goes on', (t) => {
  const site = createSite(t);
  const killer = createKiller(t, site);
  site.makeChange();
  site.succeed('handoff-review', 'start', '--as', 'dev');
  const restore = remember(site, site.root);
  const findings = ['One', 'Two'].map((actual) => ({ severity: 'major', expected: 'None', actual }));
  const input = JSON.stringify({ tool: 'review_fail', input: { round: 1, findings }, folders: [site.cwd] });
  const words = ['mcp-call', '--json'];
  while (killer.hasKillsLeft()) {
    restore();
    const acknowledged = killer.attempt('handoff', words, { input });
    if (!acknowledged && activeReview(site).review.findings.length === 0) site.run('handoff', words, { input });
    const { status, findings: stored } = activeReview(site).review;
    assert.deepEqual([status, stored.length], ['needs_revision', 2]);
  }
  killer.sayWhereKillsLanded();
});
