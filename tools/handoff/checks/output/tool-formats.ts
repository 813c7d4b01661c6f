import { GO } from './languages/go.ts';
import { JAVASCRIPT_BUILDS } from './languages/javascript-builds.ts';
import { JAVASCRIPT_LINTERS } from './languages/javascript-linters.ts';
import { JAVASCRIPT_TESTS } from './languages/javascript-tests.ts';
import { POWERSHELL } from './languages/powershell.ts';
import { PYTHON } from './languages/python.ts';
import { RUST } from './languages/rust.ts';
import type { ToolFormat } from './tool-format.ts';

/** Every tool whose output is read. */
export const TOOL_FORMATS: readonly ToolFormat[] = [
  ...JAVASCRIPT_TESTS,
  ...JAVASCRIPT_LINTERS,
  ...JAVASCRIPT_BUILDS,
  ...PYTHON,
  ...GO,
  ...RUST,
  ...POWERSHELL,
];
