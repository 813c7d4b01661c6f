import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { repositoryRoot } from './sandbox.ts';

/** Checks a value against a file in `schemas/`, with a validator that is not ours. */
export function assertFitsSchema(name: string, value: unknown) {
  const schema = JSON.parse(fs.readFileSync(path.join(repositoryRoot, 'schemas', `${name}.schema.json`), 'utf8'));
  const ajv = new Ajv2020({ allowUnionTypes: true });
  assert.ok(ajv.validate(schema, value), `${name}: ${ajv.errorsText()}`);
}
