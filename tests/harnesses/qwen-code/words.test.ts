import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/qwen-code/format.ts';
import { replayAndRestate } from '../../support/tool-work.ts';

const said = (type: string, text: string, fields = {}) => ({ type, message: { parts: [{ text }] }, ...fields });
const used = (name: string, args: object, response: object) => [
  { type: 'assistant', message: { parts: [{ functionCall: { id: 'c', name, args } }] } },
  { type: 'tool_result', message: { parts: [{ functionResponse: { id: 'c', name, response } }] } },
];
const read = (...records) =>
  replayAndRestate(
    format,
    records.flat().map((record, n) => ({ uuid: `u${n}`, parentUuid: n ? `u${n - 1}` : null, ...record })),
  );

test("a mention of an agent and a message in mid-turn are the user's words, without their wrappers", () => {
  const { lines } = read(
    said('user', '<agent_mention>More.</agent_mention>', {
      subtype: 'agent_mention',
      systemPayload: { displayText: '@a look' },
    }),
    said('user', 'Looked.', { subtype: 'agent_message' }),
    said('user', '\n[User message received during tool execution]: Stop.', { subtype: 'mid_turn_user_message' }),
  );
  assert.deepEqual(lines, ['prompt: @a look', 'prompt: Stop.']);
});

test("a reply stays when a machine's record hangs off an older one", () => {
  const aside = said('user', 'Done.', { subtype: 'notification', parentUuid: 'u0' });
  const { lines } = read(said('user', 'Go.'), said('assistant', 'Went.'), aside, said('user', 'Next.'));
  assert.deepEqual(lines, ['prompt: Go.', 'message: Went.', 'prompt: Next.']);
});

test('a plan is proposed by its call, and judged by the result', () => {
  const plans = (response: object) =>
    read(used('exit_plan_mode', { plan: 'Move it.' }, response)).turns.map(({ plan }) => plan);
  assert.deepEqual(plans({ output: 'User approved.' }), [
    { status: 'proposed', text: 'Move it.' },
    { status: 'approved' },
  ]);
  assert.deepEqual(plans({ error: '[Operation Cancelled] Reason: User did not allow tool call' })[1], {
    status: 'rejected',
  });
  assert.equal(plans({ error: 'Not in plan mode.' })[1], undefined);
});

test("an agent's report is its result, or the notice that it has ended", () => {
  const notice =
    '<task-notification><summary>Agent "Count" completed.</summary><result>1 &lt; 2</result></task-notification>';
  const { turns } = read(
    used('agent', { description: 'Find' }, { output: 'Found.' }),
    used('agent', { description: 'Count' }, { output: 'Background agent launched successfully.' }),
    said('user', notice, { subtype: 'notification' }),
  );
  assert.deepEqual(
    turns.flatMap(({ report }) => report ?? []),
    [{ task: 'Find' }, { task: 'Count', text: '1 < 2' }],
  );
});

test('files that are read are named, in a script too', () => {
  const source = 'text(await tools.read_file({ file_path: "b.ts" }))';
  const { turns } = read(used('read_file', { file_path: 'a.ts' }, {}), used('exec', { source }, {}));
  assert.deepEqual(
    turns.flatMap(({ reads }) => reads ?? []),
    ['a.ts', 'b.ts'],
  );
});

test('a detached head is no branch', () => {
  assert.equal(
    read(said('user', 'a', { gitBranch: 'main' }), said('user', 'b', { gitBranch: 'HEAD' })).info.branch,
    undefined,
  );
});
