import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { conform, loadSchema, type Schema } from '../../../tools/lib/json/schema.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { repositoryRoot } from '../../support/sandbox.ts';

const ASSERTIONS = 'type enum const minimum maximum minLength maxLength pattern minItems maxItems required'.split(' ');
const STRUCTURE = ['$ref', '$defs', 'items', 'properties', 'additionalProperties'];
const ANNOTATIONS = ['$schema', '$id', '$comment', 'title', 'description', 'default', 'examples'];

const key = fc.constantFrom('a', 'b', 'c');
const scalar = fc.constantFrom(null, true, false, 0, 1, 2, -1, 1.5, '', 'a', 'ab', '😀', '😀😀😀');
const size = fc.nat(3);
const type = fc.constantFrom('string', 'number', 'integer', 'boolean', 'null', 'array', 'object');
const someOf = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const fieldsOf = (field) => fc.dictionary(key, field, { noNullPrototype: true });

const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 2 }, scalar, fc.array(tie('value'), { maxLength: 4 }), fieldsOf(tie('value'))),
}));

/** Few keywords at a time: with many, nearly every value would fail. */
function schemasOf(...leaves) {
  const { schema } = fc.letrec((tie) => ({
    keywords: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(
        someOf({ type: fc.oneof(type, fc.uniqueArray(type, { minLength: 1 })) }),
        someOf({ enum: fc.uniqueArray(scalar, { minLength: 1 }), const: scalar }),
        someOf({ minimum: size, maximum: size }),
        someOf({ minLength: size, maxLength: size, pattern: fc.constantFrom('^.$', 'b', '\\S') }),
        ...leaves,
      ),
      someOf({ minItems: size, maxItems: size, items: tie('schema') }),
      someOf({
        required: fc.uniqueArray(key, { maxLength: 1 }),
        properties: fieldsOf(tie('schema')),
        additionalProperties: fc.oneof(fc.boolean(), tie('schema')),
      }),
    ),
    schema: fc.array(tie('keywords'), { minLength: 1, maxLength: 2 }).map((parts) => Object.assign({}, ...parts)),
  }));
  return schema;
}

function problemWith(value: unknown, schema: Schema) {
  try {
    assert.equal(conform(value, schema, 'file.json', 'bad_config'), value);
    return undefined;
  } catch (error) {
    assert.equal(error.code, 'bad_config', error.stack);
    return error.message;
  }
}

test('it accepts exactly what ajv accepts', () => {
  const ajv = new Ajv2020({ strict: false });
  const verdicts = new Set<boolean>();
  const referring = schemasOf(fc.constant({ $ref: '#/$defs/shared' }));
  const property = fc.property(referring, schemasOf(), fc.array(values, { minLength: 20 }), (top, shared, samples) => {
    const schema = { ...top, $defs: { shared } };
    const validate = ajv.compile(schema);
    for (const value of samples) {
      verdicts.add(validate(value));
      assert.equal(problemWith(value, schema) === undefined, validate(value), JSON.stringify(value));
    }
    ajv.removeSchema(schema);
  });
  fc.assert(property, FUZZ);
  assert.equal(verdicts.size, 2);
});

test('a problem names its place, what was expected and what was found', () => {
  const schema = loadSchema('job-plan');
  assert.equal(problemWith([], schema), 'file.json: The content must be of type object, but is a list of 0.');
  assert.equal(
    problemWith({ steps: [{ id: 1, comand: [], idempotent: 'yes' }] }, schema),
    'file.json: Unknown key "steps[0].comand". Did you mean command? ' +
      '"steps[0].idempotent" must be of type boolean, but is "yes". "steps[0].command" is missing.',
  );
});

test('a key that every object inherits is a key like any other', () => {
  const schema = { properties: {}, additionalProperties: false, required: ['toString'] };
  assert.match(problemWith(JSON.parse('{"__proto__": 1}'), schema), /Unknown key "__proto__".*"toString" is missing/);
});

test('the message is short, however long or wrong the input', () => {
  const long = 'x'.repeat(100_000);
  const message = problemWith({ [long]: 1, version: long, steps: Array(100_000).fill({}) }, loadSchema('job-plan'));
  assert.ok(message.length < 400 && message.endsWith('And more.'), message);
});

test('the schemas that the product loads use nothing that it does not check', () => {
  const tools = path.join(repositoryRoot, 'tools');
  const files = fs.readdirSync(tools, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  const source = files.map((file) => fs.readFileSync(path.join(tools, file), 'utf8')).join('');
  const names = new Set(Array.from(source.matchAll(/loadSchema\('([^']+)'\)/g), ([, name]) => name));
  assert.ok(names.has('handoff.config'));
  // A review's event is checked twice: against the fields that all have, and against the branch for its type.
  const { oneOf, unevaluatedProperties, ...shared } = loadSchema('review-event');
  const partsOf = (name: string) => (name === 'review-event' ? [shared, ...oneOf] : [loadSchema(name)]);
  const unchecked = [...names].flatMap((name) =>
    partsOf(name).flatMap((part) => uncheckedIn(part, name, loadSchema(name))),
  );
  assert.deepEqual(unchecked, []);
});

function uncheckedIn(schema: Schema, place: string, root: Schema): string[] {
  const known = [...ASSERTIONS, ...STRUCTURE, ...ANNOTATIONS];
  const own = Object.keys(schema).filter((keyword) => !known.includes(keyword));
  const references = Object.keys(root.$defs ?? {}).map((name) => `#/$defs/${name}`);
  if (schema.$ref && !references.includes(schema.$ref)) own.push(schema.$ref);
  if ([schema.const, ...(schema.enum ?? [])].some((value) => value instanceof Object)) own.push('a compound constant');

  const { $defs, properties, items, additionalProperties } = schema;
  const inner = [$defs, properties, { items, additionalProperties }].flatMap((group) => Object.entries(group ?? {}));
  return [
    ...own.map((keyword) => `${place}: ${keyword}`),
    ...inner.flatMap(([name, part]) => (typeof part === 'object' ? uncheckedIn(part, `${place}/${name}`, root) : [])),
  ];
}
