import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createChange, EDIT, lines, times } from '../../support/change.ts';

const usesIn = (paths) =>
  paths.flatMap(({ via: [step] }) => step?.useLines.map((line) => `${step.file}:${line}`) ?? []);

test('a name in a comment, a string or an import is no use, and one after a star is', (t) => {
  const user = lines(
    'use crate::cart::line_total;',
    'fn pay(sum: &mut u32) {',
    '    /* line_total',
    '       line_total */',
    '    log("line_total"); // line_total',
    '    *sum = line_total(1);',
    '}',
  );
  const files = { 'cart.rs': 'pub fn line_total(a: u32) -> u32 {\n    a + 1\n}\n', 'pay.rs': user };
  assert.deepEqual(usesIn(createChange(t, files, { 'cart.rs': EDIT }).analyse().paths), ['pay.rs:6']);
});

test('of a common name, only the uses that name their owner count', (t) => {
  const own = lines('struct Query;', 'impl Query {', '    fn unwrap(self) {', '        0 + 1', '    }');
  const files = {
    'query.rs': own + lines('    fn run(self) {', '        self.unwrap();', '    }', '}'),
    'main.rs': lines(
      'fn main() {',
      '    Query::unwrap(q);',
      times(20, () => '    read().unwrap();'),
      '}',
    ),
  };
  const { paths, gaps } = createChange(t, files, { 'query.rs': EDIT }).analyse();
  assert.deepEqual(usesIn(paths), ['query.rs:7', 'main.rs:2']);
  assert.deepEqual(
    gaps('name-too-common').map(({ symbol }) => symbol),
    ['unwrap'],
  );
});

test('a name of two words keeps its uses, however many', (t) => {
  const files = {
    'a.rb': 'def line_total(a)\n  a + 1\nend\n',
    'b.rb': lines(times(40, () => 'cart.line_total(1)')),
  };
  assert.equal(usesIn(createChange(t, files, { 'a.rb': EDIT }).analyse().paths).length, 40);
});
