import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/gemini-cli/format.ts';
import { replayAndRestate } from '../../support/tool-work.ts';

const read = (...calls: [name: string, args: object, response?: object][]) => {
  const toolCalls = calls.map(([name, args, response = { output: 'ok' }], n) => {
    return {
      id: `c${n}`,
      name,
      args,
      status: 'success',
      result: [{ functionResponse: { id: `c${n}`, name, response } }],
    };
  });
  return replayAndRestate(format, [{ id: 'm', type: 'gemini', model: 'm', toolCalls }]).turns;
};
const file = '/plans/move.md';

test("a plan's text follows its file through a refusal and an edit", () => {
  const turns = read(
    ['write_file', { file_path: file, content: 'Move all.' }],
    ['exit_plan_mode', { plan_filename: 'move.md' }, { output: 'Plan rejected. No feedback provided.' }],
    ['replace', { file_path: file, old_string: 'all', new_string: '$& half' }],
    ['replace', { file_path: file, old_string: 'Move', new_string: 'Drop' }, { error: 'Refused.' }],
    [
      'exit_plan_mode',
      { plan_path: file },
      { output: `Plan approved.\n\nThe approved implementation plan is stored at: ${file}` },
    ],
  );
  assert.deepEqual(
    turns.flatMap(({ plan }) => plan ?? []),
    [
      { status: 'proposed', file, text: 'Move all.' },
      { status: 'rejected' },
      { status: 'proposed', file, text: 'Move $& half.' },
      { status: 'approved', file },
    ],
  );
});

test('another file is not taken for the plan', () => {
  const turns = read(
    ['write_file', { file_path: 'notes.md', content: 'x' }],
    ['exit_plan_mode', { plan_filename: 'move.md' }],
  );
  assert.deepEqual(turns[2].plan, { status: 'proposed', file: 'move.md' });
});

test('reports and the files that were read are named', () => {
  const output = "Subagent 'investigator' finished.\nTermination Reason: GOAL\nResult:\nThe pool leaks.";
  const turns = read(
    ['invoke_agent', {}, { output }],
    ['read_file', { file_path: 'a.ts' }],
    ['read_many_files', { include: ['b.ts', '*.md'] }],
  );
  assert.deepEqual(turns[1].report, { task: 'investigator', text: 'The pool leaks.' });
  assert.deepEqual(
    turns.flatMap(({ reads }) => reads ?? []),
    ['a.ts', 'b.ts'],
  );
});
