// No format is written without a fixture, and no schema comes to refuse what was once stored.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { fixture, repositoryRoot } from '../support/sandbox.ts';
import { assertFitsSchema } from '../support/schema.ts';

const LEDGERS = {
  'timeline-record': /timeline\.jsonl$/,
  'review-event': /events\.jsonl$/,
  'relay-event': /relays.*journal\.jsonl$/,
  'runtime-record': /state.*\.jsonl$/,
};

const read = (file: string) => fs.readFileSync(file, 'utf8');

const filesIn = (folder: string) =>
  fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name));

const stored = [fixture('released'), fixture('formats')]
  .flatMap(filesIn)
  .filter((file) => !path.relative(fixture(), file).includes('damaged'));

/** In a tar, zeros pad an entry. */
const indexOfExport = (file: string) =>
  /\{\s+"format": "handoff-kit\.export"[^\0]+/.exec(`${gunzipSync(fs.readFileSync(file))}`)[0];

const documents = [
  ...stored.filter((file) => file.endsWith('.json')).map(read),
  ...stored.filter((file) => file.endsWith('.tar.gz')).map(indexOfExport),
].map((text) => JSON.parse(text));

const formatOf = (document) => document.format ?? document.schema?.name;

test('each format that the source names has a fixture of its present version', () => {
  const named = filesIn(path.join(repositoryRoot, 'tools'))
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => [...read(file).matchAll(/(?:format|name): '(handoff-kit\.[\w.-]+)'(?:,\s*version: (\d+))?/g)])
    .map(([, format, version]) => `${format} ${version}`);
  const kept = documents.filter(formatOf).map((one) => `${formatOf(one)} ${one.version ?? one.schema.version}`);

  assert.ok(named.length > 20, named.join());
  assert.deepEqual(
    named.filter((format) => !kept.includes(format)),
    [],
    'tests/fixtures/formats/README.md says how to add one',
  );
});

test('the schema of each format has a fixture, and accepts them all', () => {
  for (const file of filesIn(path.join(repositoryRoot, 'schemas'))) {
    const format = /"const": "(handoff-kit\.[\w.-]+)"/.exec(read(file))?.[1];
    if (!format) continue;
    const ofFormat = documents.filter((document) => formatOf(document) === format);
    assert.notEqual(ofFormat.length, 0, `${format} has no fixture`);
    assertFitsSchema(path.basename(file, '.schema.json'), ...ofFormat);
  }
});

test('each record of a stored ledger fits its schema', () => {
  for (const [schema, pattern] of Object.entries(LEDGERS)) {
    const ledgers = stored.filter((file) => pattern.test(path.relative(fixture(), file)));
    const lines = ledgers.flatMap((file) => read(file).trim().split('\n'));
    assert.notEqual(lines.length, 0, schema);
    assertFitsSchema(schema, ...lines.map((line) => JSON.parse(line)));
  }
});
