import { C } from './languages/c.ts';
import { DOTNET } from './languages/dotnet.ts';
import { ELIXIR } from './languages/elixir.ts';
import { GO } from './languages/go.ts';
import { JAVASCRIPT_BUILDS } from './languages/javascript-builds.ts';
import { JAVASCRIPT_LINTERS } from './languages/javascript-linters.ts';
import { JAVASCRIPT_TESTS } from './languages/javascript-tests.ts';
import { JVM } from './languages/jvm.ts';
import { PHP } from './languages/php.ts';
import { POWERSHELL } from './languages/powershell.ts';
import { PYTHON } from './languages/python.ts';
import { RUBY } from './languages/ruby.ts';
import { RUST } from './languages/rust.ts';
import { SHELL } from './languages/shell.ts';
import { SWIFT } from './languages/swift.ts';
import type { ToolFormat } from './tool-format.ts';

/** Every tool whose output is read. */
export const TOOL_FORMATS: readonly ToolFormat[] = [
  ...JAVASCRIPT_TESTS,
  ...JAVASCRIPT_LINTERS,
  ...JAVASCRIPT_BUILDS,
  ...PYTHON,
  ...GO,
  ...RUST,
  ...JVM,
  ...DOTNET,
  ...RUBY,
  ...PHP,
  ...ELIXIR,
  ...SWIFT,
  ...C,
  ...POWERSHELL,
  ...SHELL,
];
