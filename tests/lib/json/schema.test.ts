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
const KINDS = ['oneOf', 'unevaluatedProperties'];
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

test("it accepts exactly the review's events that ajv accepts, and names what is wrong with one", () => {
  const schema = loadSchema('review-event');
  const validate = new Ajv2020({ strict: false }).compile(schema);
  const shared = { seq: 2, actor: 'ann', at: '2026-01-01T00:00:00.000Z', hash: '0'.repeat(64) };
  const fields = [{}, { tree: 'a' }, { tree: 1 }, { to: 'reviewer' }, { tree: 'a', to: 'reviewer' }, { seq: -1 }];
  const types = [{}, ...['closed', 'completed', 'delivered', 'merged', 1, null].map((type) => ({ type }))];
  const events = types.flatMap((type) => fields.map((own) => ({ ...shared, ...type, ...own })));
  const accepted = events.filter((event) => problemWith(event, schema) === undefined);
  assert.deepEqual(
    accepted,
    events.filter((event) => validate(event)),
  );
  assert.deepEqual(
    accepted.map(({ type }) => type),
    ['closed', 'completed', 'delivered'],
  );

  const problem = (own: object) => problemWith({ ...shared, ...own }, schema);
  assert.equal(
    problem({ type: 'merged', tree: 'a' }),
    'file.json: "type" is "merged", a type that this release does not know.',
  );
  assert.equal(
    problem({ type: 'completed', tre: 'a' }),
    'file.json: Unknown key "tre". Did you mean tree? "tree" is missing.',
  );
  assert.equal(problem({}), 'file.json: "type" is missing.');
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
  const unchecked = [...names].flatMap((name) => uncheckedIn(loadSchema(name), name, loadSchema(name)));
  assert.deepEqual(unchecked, []);
});

/** Whether its `oneOf` is of the one form that is checked: branches that only add fields, told apart by `type`. */
function hasKinds({
  oneOf = [],
  type,
  required,
  properties = {},
  additionalProperties,
  $ref,
  unevaluatedProperties,
}: Schema) {
  const tags = new Set(oneOf.flatMap((branch) => branch.properties?.type?.const ?? []));
  const onlyAddsFields = (branch: Schema) =>
    Object.keys(branch).every((keyword) => ['properties', 'required', ...ANNOTATIONS].includes(keyword)) &&
    Object.keys(branch.properties).every((name) => name === 'type' || !(name in properties));
  const isPlainObject = type === 'object' && additionalProperties === undefined && !$ref && !unevaluatedProperties;
  return (
    isPlainObject &&
    required?.includes('type') &&
    tags.size > 0 &&
    tags.size === oneOf.length &&
    oneOf.every(onlyAddsFields)
  );
}

function uncheckedIn(schema: Schema, place: string, root: Schema): string[] {
  const known = [...ASSERTIONS, ...STRUCTURE, ...ANNOTATIONS, ...(hasKinds(schema) ? KINDS : [])];
  const own = Object.keys(schema).filter((keyword) => !known.includes(keyword));
  const references = Object.keys(root.$defs ?? {}).map((name) => `#/$defs/${name}`);
  if (schema.$ref && !references.includes(schema.$ref)) own.push(schema.$ref);
  if ([schema.const, ...(schema.enum ?? [])].some((value) => value instanceof Object)) own.push('a compound constant');

  const { $defs, properties, oneOf, items, additionalProperties } = schema;
  const inner = [$defs, properties, oneOf, { items, additionalProperties }].flatMap((group) =>
    Object.entries(group ?? {}),
  );
  return [
    ...own.map((keyword) => `${place}: ${keyword}`),
    ...inner.flatMap(([name, part]) => (typeof part === 'object' ? uncheckedIn(part, `${place}/${name}`, root) : [])),
  ];
}
