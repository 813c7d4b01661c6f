import path from 'node:path';
import {
  DEFAULT_POLICY,
  readDefaultPolicy,
  readPolicyFile,
  warningsAboutPolicy,
} from '../../lib/config/policy-file.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { packagePath } from '../../lib/places/package-files.ts';
import { type Grants, grantsOver } from './grants.ts';

/** `schemas/permission-policy.schema.json` explains each key. */
export interface Policy {
  readonly approved_workspaces: readonly string[];
  readonly personal_data_roots: readonly string[];
  readonly system_read_only_roots: readonly string[];
  readonly toolchain_roots: readonly string[];
  readonly denied_roots: readonly string[];
  readonly secret_files: readonly string[];
  readonly risk_to_level: Readonly<Record<string, string>>;
  readonly grants: Grants;
  readonly disposable_folders: readonly string[];
  readonly irreplaceable: readonly string[];
  readonly command_rules: readonly CommandRule[];
  readonly program_arguments: readonly ArgumentRule[];
}

export interface CommandRule {
  readonly risk: string;
  readonly commands: readonly string[];
  readonly with?: string;
  readonly without?: string;
  readonly statements?: readonly string[];
  readonly fed_by?: readonly string[];
  readonly after?: readonly string[];
  readonly verbs?: string;
  readonly on?: 'folders' | 'wildcards';
  readonly unless_operands?: string;
  readonly unless_word?: string;
  readonly unless_dry_run?: boolean;
  readonly unless_disposable?: boolean;
  readonly this_machine_only?: boolean;
  readonly reason?: string;
}

export interface ArgumentRule {
  readonly programs: string;
  readonly operands: 'text' | 'files' | 'listed' | 'pattern_then_files' | 'names' | 'code' | 'commands';
  readonly launches?: boolean;
  readonly text_options?: string;
  readonly value_options?: string;
  readonly file_options?: string;
  readonly output_options?: string;
  readonly pattern_options?: string;
  readonly folder_options?: string;
  readonly mount_options?: string;
  readonly listing_options?: string;
}

export interface PolicyFile {
  readonly origin: 'default' | 'user config' | '--policy' | 'project config';
  readonly file: string;
  readonly policy: Policy;
}

/** A request must pass each of them, which is why the second, a project's, can only tighten. */
export type PoliciesInForce = readonly [PolicyFile] | readonly [PolicyFile, PolicyFile];

type WrittenPolicy = Partial<Policy> & { readonly extends?: 'default' | 'none' };

/** `chosenFile` replaces the user's policy. An invalid file is `bad_config`, never a fallback. */
export function loadPolicies({ config, cwd }: Home, chosenFile?: string): PoliciesInForce {
  const file = packagePath(DEFAULT_POLICY);
  let main: PolicyFile = { origin: 'default', file, policy: readDefaultPolicy<Policy>() };
  if (chosenFile !== undefined) main = readOver(main, path.resolve(cwd, chosenFile), '--policy');
  else if (config.user?.policy) main = readOver(main, config.user.policy, 'user config');
  return config.project?.policy ? [main, readOver(main, config.project.policy, 'project config')] : [main];
}

/** A project's policy gets no warning: whatever rule it drops, the user's policy still applies. */
export function policyWarnings([main]: PoliciesInForce): string[] {
  return main.origin === 'default' ? [] : warningsAboutPolicy(main.file);
}

/** A key that the file leaves out stays as it was, so that listing one more workspace does not drop every rule. */
function readOver({ policy: base }: PolicyFile, file: string, origin: PolicyFile['origin']): PolicyFile {
  const { extends: extended, ...written } = readPolicyFile<WrittenPolicy>(file);
  return { origin, file, policy: { ...base, ...written, ...(extended === 'default' && addedTo(base, written)) } };
}

function addedTo(base: Policy, written: Partial<Policy>): Policy {
  return {
    approved_workspaces: joined(base.approved_workspaces, written.approved_workspaces),
    personal_data_roots: joined(base.personal_data_roots, written.personal_data_roots),
    system_read_only_roots: joined(base.system_read_only_roots, written.system_read_only_roots),
    toolchain_roots: joined(base.toolchain_roots, written.toolchain_roots),
    denied_roots: joined(base.denied_roots, written.denied_roots),
    secret_files: joined(base.secret_files, written.secret_files),
    risk_to_level: { ...base.risk_to_level, ...written.risk_to_level },
    grants: grantsOver(base.grants, written.grants ?? {}),
    disposable_folders: joined(base.disposable_folders, written.disposable_folders),
    irreplaceable: joined(base.irreplaceable, written.irreplaceable),
    command_rules: joined(base.command_rules, written.command_rules),
    // The first entry that names a program counts.
    program_arguments: joined(written.program_arguments, base.program_arguments),
  };
}

function joined<Item>(first: readonly Item[] = [], second: readonly Item[] = []): Item[] {
  return [...first, ...second];
}
