// Formats drift. Whatever becomes of a field, a reader passes over it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { loadFormats } from '../../tools/harnesses/reading/formats.ts';
import { bufferSource } from '../../tools/lib/files/byte-source.ts';
import { Conversation } from '../../tools/transcript/conversation.ts';
import { CLASS_OF_KIND } from '../../tools/transcript/turn.ts';
import { FUZZ } from '../support/fuzz.ts';
import { fixture } from '../support/sandbox.ts';

const logs = (fs.readdirSync(fixture('stores'), { recursive: true }) as string[])
  .filter((name) => name.endsWith('.jsonl'))
  .map((name) => fs.readFileSync(fixture('stores', name), 'utf8').trim().split('\n'));

/** Replaces every nth value, at any depth. */
function mutate(line: string, every: number, offset: number, replacement: unknown) {
  let seen = offset;
  return JSON.parse(line, (key, value) => (key !== '' && ++seen % every === 0 ? replacement : value));
}

for (const format of await loadFormats()) {
  const own = logs.filter((lines) => lines.some((line) => format.recognises(JSON.parse(line))));
  const odd = fc.oneof(
    fc.constantFrom(null, undefined, -1, '', [], {}, [null], { toString: 1 }),
    fc.jsonValue({ maxDepth: 2 }),
  );

  test(`the ${format.name} reader takes any value in any field`, () => {
    const mutations = fc.tuple(
      fc.constantFrom(...(own.length > 0 ? own : logs)),
      fc.integer({ min: 3, max: 40 }),
      fc.nat(40),
      odd,
    );
    fc.assert(
      fc.property(mutations, ([lines, every, offset, replacement]) => {
        const conversation = new Conversation(({ kind, text }) =>
          assert.ok(kind in CLASS_OF_KIND && typeof text === 'string'),
        );
        const reader = format.createReader(conversation, bufferSource('input', Buffer.alloc(0)));
        for (const [index, line] of lines.entries()) reader.read(mutate(line, every, offset + index, replacement));
        reader.finish?.();
      }),
      FUZZ,
    );
  });
}
