import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { repositoryRoot } from './sandbox.ts';

/** Checks values against a file in `schemas/`, with a validator that is not ours. */
export function assertFitsSchema(name: string, ...values: unknown[]) {
  const schema = JSON.parse(fs.readFileSync(path.join(repositoryRoot, 'schemas', `${name}.schema.json`), 'utf8'));
  const validate = new Ajv2020({ allowUnionTypes: true }).compile(schema);
  for (const value of values) assert.ok(validate(value), `${name}: ${JSON.stringify([validate.errors, value])}`);
}
