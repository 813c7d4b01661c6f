import type { Harness } from '../harnesses/contract/harness.ts';
import { commandLine } from '../lib/text/wording.ts';
import { flagsOf, type Scope } from './scope.ts';

export interface Fault {
  readonly problem: string;
  readonly cure: string;
}

/** A command of the installer for this scope, in quotes. */
export function kitCommand(scope: Scope, ...words: readonly string[]): string {
  return `"${commandLine(['npx', 'handoff-kit', ...words, ...flagsOf(scope)], scope.surroundings.platform)}"`;
}

export function notInstalled(scope: Scope, harnesses: readonly Harness[]): Fault {
  const whom = harnesses.length > 0 ? ` for ${harnesses.map(({ title }) => title).join(', ')}` : '';
  const flags = harnesses.length > 0 ? ['--harness', harnesses.map(({ name }) => name).join(',')] : [];
  const elsewhere = scope.kind === 'user' ? ' For a copy elsewhere, give --project or --skills-dir.' : '';
  return {
    problem: `The skill is not installed${whom} under ${scope.top}.`,
    cure: `${kitCommand(scope, 'install', ...flags)} installs it.${elsewhere}`,
  };
}
