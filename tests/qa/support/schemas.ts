import assert from 'node:assert/strict';
import Ajv from 'ajv/dist/2020.js';
import { loadSchema } from '../../../tools/lib/schema.ts';

const ajv = new Ajv({ allowUnionTypes: true });

export function assertFitsSchema(name: string, value: unknown) {
  const validate = ajv.getSchema(name) ?? ajv.addSchema(loadSchema(name), name).getSchema(name);
  assert.ok(validate(value), `${name}: ${ajv.errorsText(validate.errors)}`);
}
