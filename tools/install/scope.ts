import { existsSync } from 'node:fs';
import path from 'node:path';
import { findRepository } from '../git/repository.ts';
import type { Harness } from '../harnesses/contract/harness.ts';
import type { McpSetup } from '../harnesses/contract/mcp.ts';
import type { HookSetup } from '../harnesses/contract/setup.ts';
import { HARNESSES } from '../harnesses/index.ts';
import { homeFolder, resolveUserPath, type Surroundings } from '../lib/places/user-folders.ts';
import { findProgram } from '../lib/process/find-program.ts';
import { realPath } from '../runtime/policy/paths.ts';

/** It says what the skill does, because one harness shows the model nothing of a skill but its name. */
export const SKILL_NAME = 'agent-handoff-and-code-review';
/** Hooks and the MCP server run from a copy of the skill. For a harness that reads no skills, that copy lies here. */
const OWN_FOLDER = '.handoff-kit';

export type ScopeRequest = { readonly kind: 'user' | 'project' } | { readonly kind: 'folder'; readonly folder: string };

/** The places that one command works on: the user's, one project's, or one folder of skills. */
export interface Scope {
  readonly kind: ScopeRequest['kind'];
  /** The home folder, the project's top folder, or the folder of skills. */
  readonly top: string;
  readonly surroundings: Surroundings;
  /** One for each known harness. */
  readonly targets: readonly Target[];
}

export interface Target {
  readonly harness: Harness;
  /** Its program is on the PATH, or it has a settings folder. */
  readonly isFound: boolean;
  /** Whether it has a folder of skills in this scope. */
  readonly readsSkills: boolean;
  /** Each place where it would find the skill, with links resolved. Its own comes first. */
  readonly folders: readonly string[];
  readonly hooks?: { readonly setup: HookSetup; readonly file: string };
  readonly mcp?: McpPlace;
  /** The environment variables that move its folders. */
  readonly variables: readonly string[];
}

export interface McpPlace {
  readonly setup: McpSetup;
  readonly file: string;
  /** The harness's own lock on that file. */
  readonly lock: string | undefined;
}

export async function openScope(request: ScopeRequest, surroundings: Surroundings): Promise<Scope> {
  const top = realPath(topOf(request, surroundings));
  const targets = HARNESSES.map((harness) => targetOf(harness, { kind: request.kind, top, surroundings }));
  return { kind: request.kind, top, surroundings, targets: await Promise.all(targets) };
}

export function foldersOf({ targets }: Scope): string[] {
  return [...new Set(targets.flatMap(({ folders }) => folders))];
}

/** The words that name this scope on our command line. */
export function flagsOf({ kind, top }: Scope): string[] {
  return { user: [], project: ['--project'], folder: ['--skills-dir', top] }[kind];
}

function topOf(request: ScopeRequest, surroundings: Surroundings): string {
  if (request.kind === 'folder') return resolveUserPath(request.folder, surroundings.cwd, surroundings);
  if (request.kind === 'project') return findRepository(surroundings)?.top ?? surroundings.cwd;
  return path.resolve(homeFolder(surroundings));
}

async function targetOf(harness: Harness, { kind, top, surroundings }: Omit<Scope, 'targets'>): Promise<Target> {
  const { userSkills, projectSkills = [], hooks, mcp, variables = [] } = (await harness.setup?.()) ?? {};
  const user = userSkills?.(surroundings) ?? [];
  const parents = { user, project: projectSkills, folder: [top] }[kind];
  const readsSkills = parents.length > 0;
  const fileOf = (setup: HookSetup | McpSetup): string | undefined => {
    const file = kind === 'project' ? setup.projectFile : setup.userFile(surroundings);
    return file && realPath(path.resolve(top, file));
  };
  const [hooksFile, mcpFile] = [hooks && fileOf(hooks), mcp && fileOf(mcp)];
  const lock = kind === 'project' ? undefined : mcp?.userLock?.(surroundings);
  const inSettings = user[0] ?? mcp?.userFile(surroundings);
  const hasSettings = inSettings !== undefined && existsSync(path.dirname(inSettings));
  const folders = (readsSkills ? parents : [OWN_FOLDER]).map((parent) =>
    realPath(path.resolve(top, parent, SKILL_NAME)),
  );
  return {
    harness,
    isFound: hasSettings || (harness.command !== undefined && findProgram(harness.command, surroundings) !== undefined),
    readsSkills,
    folders: [...new Set(folders)],
    hooks: hooks && hooksFile ? { setup: hooks, file: hooksFile } : undefined,
    mcp: mcp && mcpFile && (!mcp.mustExist || existsSync(mcpFile)) ? { setup: mcp, file: mcpFile, lock } : undefined,
    variables,
  };
}
