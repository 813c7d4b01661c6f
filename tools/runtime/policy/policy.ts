import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readUserJson } from '../../lib/files/user-file.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { conform, loadSchema } from '../../lib/json/schema.ts';
import { packagePath } from '../../lib/places/package-files.ts';
import type { Grants } from './grants.ts';

/** `schemas/permission-policy.schema.json` explains each key. */
export interface Policy {
  readonly approved_workspaces: readonly string[];
  readonly personal_data_roots: readonly string[];
  readonly system_read_only_roots: readonly string[];
  readonly denied_roots: readonly string[];
  readonly risk_to_level: Readonly<Record<string, string>>;
  readonly grants: Grants;
  readonly disposable_folders: readonly string[];
  readonly command_rules: readonly CommandRule[];
  readonly program_arguments: readonly ArgumentRule[];
}

export interface CommandRule {
  readonly risk: string;
  readonly commands: readonly string[];
  readonly with?: string;
  readonly without?: string;
  readonly unless_operands?: string;
  readonly unless_disposable?: boolean;
  readonly reason?: string;
}

export interface ArgumentRule {
  readonly programs: string;
  readonly operands: 'text' | 'files' | 'pattern_then_files' | 'names' | 'code';
  readonly text_options?: string;
  readonly value_options?: string;
  readonly file_options?: string;
  readonly output_options?: string;
  readonly pattern_options?: string;
  readonly folder_options?: string;
}

export interface PolicyFile {
  readonly origin: 'default' | 'user config' | '--policy' | 'project config';
  readonly file: string;
  readonly policy: Policy;
}

/** A request must pass each of them, which is why the second, a project's, can only tighten. */
export type PoliciesInForce = readonly [PolicyFile] | readonly [PolicyFile, PolicyFile];

export const DEFAULT_POLICY = 'permission-policy.json';

/** `chosenFile` replaces the user's policy. An invalid file is `bad_config`, never a fallback. */
export function loadPolicies({ config, cwd }: Home, chosenFile?: string): PoliciesInForce {
  const file = packagePath(DEFAULT_POLICY);
  let main: PolicyFile = { origin: 'default', file, policy: JSON.parse(readFileSync(file, 'utf8')) };
  if (chosenFile !== undefined) main = readOver(main, path.resolve(cwd, chosenFile), '--policy');
  else if (config.user?.policy) main = readOver(main, config.user.policy, 'user config');
  return config.project?.policy ? [main, readOver(main, config.project.policy, 'project config')] : [main];
}

/** A key that the file leaves out stays as it was, so that listing one more workspace does not drop every rule. */
function readOver(base: PolicyFile, file: string, origin: PolicyFile['origin']): PolicyFile {
  const content = readUserJson(file, { code: 'bad_config' });
  const written = conform<Partial<Policy>>(content, loadSchema('permission-policy'), file, 'bad_config');
  return { origin, file, policy: { ...base.policy, ...written } };
}
