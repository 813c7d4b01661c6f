import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { sha256 } from '../../../tools/lib/seal/sha256.ts';
import { assertFitsSchema } from '../../support/schema.ts';
import {
  createChange,
  EDIT,
  expandInline,
  filesOf,
  follow,
  independentChanges,
  LAST_COMMIT,
  lines,
  readJson,
  TOTAL,
  times,
} from '../support/change.ts';

const placesOf = (paths) => paths.flatMap(({ source, via, test }) => [source, ...via, ...(test ? [test] : [])]);
const numbersOf = (excerpt) => excerpt.lines.map(({ line }) => line);
const sourceOf = (t, before: string, after: string | string[]) => {
  const { envelope } = createChange(t, { 'a.js': before }, { 'a.js': after }).handoff();
  return {
    source: envelope.reviewEvidence.paths[0].source,
    envelope,
    codes: envelope.reviewEvidence.gaps.map(({ code }) => code),
  };
};
const body = (count: number, make = (n: number) => `  step(${n});`) => lines('function f() {', times(count, make), '}');

/** What holds for every envelope. */
function assertSound({ line, envelope, full }) {
  const { paths, gaps, limits, omittedPathCount, omittedGapCount, complete } = envelope.reviewEvidence;
  assert.equal(line, `${JSON.stringify(envelope)}\n`);
  assert.ok(Buffer.byteLength(line) <= limits.responseBytes);
  assert.ok(Buffer.byteLength(JSON.stringify(envelope.reviewEvidence)) <= 15_360);
  assert.equal(complete, false);
  assert.equal(
    paths.length + omittedPathCount,
    full.reviewEvidence.paths.length + full.reviewEvidence.overflowPaths.length,
  );
  assert.equal(gaps.length + omittedGapCount, full.reviewEvidence.gaps.length);
  assert.deepEqual(gaps[0], full.reviewEvidence.gaps[0]);
  for (const gap of gaps) assert.deepEqual(follow(full, gap.pointer), gap);
  for (const pointer of Object.values(envelope.recovery)) assert.ok(follow(full, pointer));
  const places = placesOf(paths);
  for (const [index, { excerptRef, file }] of places.entries()) {
    const target = excerptRef ? follow(envelope, excerptRef) : places[index];
    assert.ok(target.lines && target.file === file && places.indexOf(target) <= index);
  }
  assert.deepEqual(readJson(envelope.files.summary), envelope.summary);
  assert.ok(fs.statSync(envelope.files.summary).size <= 4_096);
  const folder = path.dirname(envelope.files.full);
  const archive = readJson(path.join(folder, 'review-evidence.json'));
  assert.equal(fs.readFileSync(path.join(folder, 'handoff.json'), 'utf8'), line);
  assertFitsSchema('qa-handoff', envelope);
  assertFitsSchema('qa-summary', envelope.summary);
  assertFitsSchema('qa-full', full);
  assertFitsSchema('qa-review-evidence', archive);
  assertFitsSchema('qa-review-evidence', { ...archive, paths, gaps });
}

test('says what was done and what was not, and gives the same line again', (t) => {
  const { before, after } = independentChanges(2);
  const { handoff, sandbox } = createChange(t, before, after);
  const report = handoff();
  const { envelope } = report;
  assertSound(report);
  assert.deepEqual(envelope.schema, { name: 'handoff-kit.qa.handoff', version: 1 });
  assert.deepEqual(envelope.execution, { status: 'not-run', performed: false });
  assert.deepEqual(envelope.usage, { modelCalls: 0, callerTokens: 'not-measured' });
  const { source } = envelope.reviewEvidence.paths[0];
  assert.equal(source.sourceHash, sha256(fs.readFileSync(path.join(sandbox.cwd, source.file))));
  const { file, ...receipt } = envelope.evidenceArchive.review;
  assert.deepEqual(receipt, { sha256: sha256(fs.readFileSync(file)), bytes: fs.statSync(file).size });
  assert.equal(handoff().line, report.line);
});

test('an excerpt is a window of seven lines, with its declaration', (t) => {
  const { source, codes } = sourceOf(t, body(40), ['step(19)', 'leap(19)']);
  assert.deepEqual([source.line, source.changedLine, source.changedLines, source.truncated], [1, 21, [21], false]);
  assert.deepEqual(numbersOf(source), [1, 18, 19, 20, 21, 22, 23, 24]);
  assert.deepEqual(source.removed, [{ oldLine: 21, text: '  step(19);' }]);
  assert.ok(codes.includes('partial-context'));
});

test('a deletion is marked by the first line that survives it', (t) => {
  const { source } = sourceOf(t, body(40), body(40).replace('  step(5);\n', '').replace('  step(30);\n', ''));
  assert.deepEqual([source.deletionLines, source.changedLines], [[7, 31], undefined]);
});

test('added lines that do not fit are counted, and the archive has them', (t) => {
  const { source, codes, envelope } = sourceOf(t, body(30), ['step', 'leap']);
  assert.deepEqual([source.lines.length, source.omittedChangedLineCount, source.truncated], [14, 16, true]);
  assert.ok(codes.includes('changed-line-limit') && codes.includes('required-line-limit'));
  assert.equal(envelope.evidenceArchive.required, true);
  assert.match(fs.readFileSync(envelope.evidenceArchive.review.file, 'utf8'), /^31\+ {2}leap\(29\);$/m);
});

test('a line is never sliced, and one place holds at most 2,048 lines even in the archive', (t) => {
  const long = sourceOf(t, body(3), ['step(1)', `step('${'é'.repeat(700)}')`]);
  assert.deepEqual([numbersOf(long.source), long.source.omittedChangedLineCount], [[1, 2, 4, 5], 1]);
  assert.ok(long.codes.includes('excerpt-byte-limit'));
  assert.ok(sourceOf(t, body(0), body(2_100)).codes.includes('evidence-archive-limit'));
});

test('gives way in order: summary detail, optional context, hashes, gaps, then trailing paths', (t) => {
  const before = filesOf(6, (n) => ({ [`f${n}.js`]: body(40, (step) => `  step(${step}, 'some longer argument');`) }));
  const { handoff } = createChange(
    t,
    before,
    filesOf(6, (n) => ({ [`f${n}.js`]: ['step(19', 'leap(19'] })),
  );
  const losses = ({ summary, reviewEvidence: { paths, sourceDigest, omittedGapCount, omittedPathCount } }) =>
    [summary.compaction, paths[0].source.lines.length < 8, sourceDigest, omittedGapCount, omittedPathCount]
      .map((one) => Number(Boolean(one)))
      .join('');
  const seen = new Set<string>();
  for (let report = handoff(); !seen.has('11111'); ) {
    assertSound(report);
    seen.add(losses(report.envelope));
    const { reviewEvidence, evidenceArchive, summary } = report.envelope;
    assert.equal(evidenceArchive.required, reviewEvidence.omittedGapCount > 0);
    assert.equal(summary.execution.status, 'not-run');
    assert.deepEqual(reviewEvidence.paths[0].source.changedLines, [21]);
    if (reviewEvidence.sourceDigest) {
      const pairs = report.full.repositoryIndex.files.map(({ file, sha256: hash }) => [file, hash]);
      assert.deepEqual(reviewEvidence.sourceDigest, { sha256: sha256(JSON.stringify(pairs)), fileCount: 6 });
    }
    const lastGapsAtOnce = reviewEvidence.omittedGapCount > 0 ? 900 : 0;
    report = handoff('--max-bytes', `${Buffer.byteLength(report.line) - 10 - lastGapsAtOnce}`);
  }
  assert.deepEqual([...seen], ['00000', '10000', '11000', '11100', '11110', '11111']);
});

test('each changed symbol gets a turn before any gets a second, and tests come first', (t) => {
  const before = {
    'alone.js': 'export function alone() {\n  return 0 + 1;\n}\n',
    'total.js': TOTAL,
    'a.test.js': lines(
      "import { total } from './total.js';",
      times(30, (n) => `test('case ${n}', () => assert.ok(total(${n})));`),
    ),
  };
  const report = createChange(t, before, { 'alone.js': EDIT, 'total.js': EDIT }).handoff('--max-bytes', '5000');
  assertSound(report);
  const { paths, omittedPathCount } = report.envelope.reviewEvidence;
  assert.ok(omittedPathCount > 0 && paths.length > 2);
  assert.deepEqual(
    paths.map(({ source }) => source.symbol),
    [...times(paths.length - 1, () => 'total'), 'alone'],
  );
  assert.equal(paths[1].source.excerptRef, '/reviewEvidence/paths/0/source');
});

test('over 32 paths, the whole text view comes inline if it fits, and the archive is required if not', (t) => {
  const { before, after } = independentChanges(40);
  const { handoff } = createChange(t, before, after);
  const inline = handoff();
  assertSound(inline);
  const { inlineReview, reviewEvidence, evidenceArchive } = inline.envelope;
  assert.equal(expandInline(inlineReview), fs.readFileSync(evidenceArchive.review.file, 'utf8'));
  assert.deepEqual(
    [reviewEvidence.paths, reviewEvidence.limits.responseBytes, evidenceArchive.required],
    [[], 32_768, false],
  );

  const tight = handoff('--max-bytes', '2600');
  assertSound(tight);
  assert.deepEqual([tight.envelope.inlineReview, tight.envelope.evidenceArchive.required], [undefined, true]);
});

test('the graph keeps 128 paths and 8,192 more, and counts the rest', (t) => {
  const names = times(90, (n) => `f${n}`);
  const before = {
    'a.js': lines(
      names.map((name) => `export const ${name} = () => 0 + 1;`),
      `export const all = () => [${names}];`,
    ),
    'a.test.js': lines(
      "import { all } from './a.js';",
      times(100, (n) => `test('case ${n}', () => assert.ok(all()));`),
    ),
  };
  const report = createChange(t, before, { 'a.js': EDIT }).handoff();
  assertSound(report);
  const { paths, overflowPaths, discardedPaths } = report.full.reviewEvidence;
  assert.deepEqual([paths.length, overflowPaths.length, discardedPaths], [128, 8_192, 9_000 - 8_320]);
  assert.equal(report.envelope.evidenceArchive.required, true);
});

test('a bound that nothing fits is refused, and leaves no envelope', (t) => {
  const { sandbox } = createChange(t, { 'a.js': TOTAL }, { 'a.js': EDIT });
  const run = sandbox.run('handoff-qa', ['report', ...LAST_COMMIT, '--handoff', '--max-bytes', '300']);
  assert.deepEqual([run.status, run.stdout], [2, '']);
  assert.match(run.stderr, /does not fit in 300 bytes/);
});
