import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { escapeRawBreaks } from '../../tools/lib/json/raw-breaks.ts';
import { FUZZ } from '../support/fuzz.ts';
import { createDesk, FINDING } from './desk.ts';

const RAW_FINDINGS = '[{"severity": "major", "expected": "one\r\ntwo", "actual": "a\t\\"b\\"\nc"}]';

test('a blank answer, or none from an implementer, keeps the earlier one', (t) => {
  const { developer, reviewer, fail, append } = createDesk(t, { maxRounds: 5 });
  developer('start');
  const [first, second] = fail(FINDING, { ...FINDING, actual: 'No rounding' });
  append('cart.js', '// one\n');
  developer('revision', '--resolve', `${first}=Took off 10%`, '--resolve', `${second}=Rounded`);
  reviewer('fail', '--reopen', first);
  append('cart.js', '// two\n');
  assert.equal(developer('revision', '--resolve', `${first}= `).findings[0].resolution, 'Took off 10%');
  assert.match(developer('brief').brief, /Answer: as before: Took off 10%/);
  reviewer('fail', '--reopen', second);
  developer.expect(6, ['run', '--implementer-command', 'echo // three >> cart.js']);
  const { status, resolution } = developer('status').findings[1];
  assert.deepEqual([status, resolution], ['addressed', 'Rounded']);
});

test('a raw line break or tab in a string is read from a file, from stdin and from a reviewer', (t) => {
  const { sandbox, developer, reviewer } = createDesk(t);
  sandbox.provide('cat');
  const file = sandbox.write('../findings.json', RAW_FINDINGS);
  const reply = sandbox.write(
    '../reply',
    `So:\n\`\`\`json\n{"verdict": "fail", "findings": ${RAW_FINDINGS}}\n\`\`\`\n`,
  );
  const reviews = [
    reviewer('fail', developer('start').id, '--findings', file),
    reviewer.expect(0, ['fail', developer('start', '--new').id, '--findings', '-'], { input: RAW_FINDINGS }),
    developer('start', '--new', '--reviewer-command', `cat ${reply}`),
  ];
  for (const { findings } of reviews)
    assert.deepEqual([findings[0].expected, findings[0].actual], ['one\ntwo', 'a\t"b"\nc']);
});

test('another fault after a raw line break is named with its own line', (t) => {
  const { developer, reviewer } = createDesk(t);
  developer('start');
  const { message } = reviewer.expect(2, ['fail', '--findings', '-'], { input: RAW_FINDINGS.replace('}]', '},\n]') });
  assert.match(message, /line 3: JSON allows no comma after the last item/);
});

test('escaping raw breaks leaves valid JSON as it is', () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary-ascii' }), (value) => {
      const json = JSON.stringify(value, undefined, '\t');
      assert.equal(escapeRawBreaks(json), json);
    }),
    FUZZ,
  );
});

test('an --issue is shown as it was written', (t) => {
  const { sandbox, developer, reviewer, append } = createDesk(t);
  developer('start');
  const [{ id, rendered }] = reviewer('fail', '--issue', 'no test').findings;
  assert.equal(rendered, `[${id}] (major) — no test`);
  const text = (...args: string[]) => sandbox.run('handoff-review', args).stdout;
  const shown = [text('feedback', '--as', 'dev'), text('evidence'), text('export', '--format', 'sarif')];
  append('cart.js', '// tested\n');
  developer('revision', '--resolve', id);
  for (const output of [...shown, text('claim', '--as', 'rev'), text('export')]) {
    assert.match(output, /no test/);
    assert.doesNotMatch(output, /Should not occur/);
  }
});
