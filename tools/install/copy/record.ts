import { existsSync } from 'node:fs';
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { readUserJson } from '../../lib/files/user-file.ts';
import { asInteger, asObject } from '../../lib/json/json.ts';
import { conform, loadSchema } from '../../lib/json/schema.ts';
import { packagePath } from '../../lib/places/package-files.ts';
import type { Scope } from '../scope.ts';

export const RECORD_NAME = 'install-record.json';
const FORMAT = { format: 'handoff-kit.install-record', version: 2 } as const;

/** What was installed for one harness, beside the skill. */
export interface Extras {
  readonly hooks: boolean;
  readonly guard: boolean;
}

/** What the MCP server's entry brought with it: a harness's whole file, the section of servers in it, or only itself. */
export type Added = 'file' | 'section' | 'entry';

export interface Registration {
  readonly added: Added;
}

/** SHA-256 by path, relative to the copy and with `/`. */
export type Hashes = Readonly<Record<string, string>>;

export interface InstallRecord {
  readonly packageVersion: string;
  readonly scope: Scope['kind'];
  readonly harnesses: Readonly<Record<string, Extras & { readonly mcp?: Registration }>>;
  readonly files: Hashes;
  /** Only while a change is under way: the files of ours that it replaces, which would otherwise pass for edits. */
  readonly replacing?: Hashes;
}

/** It may come with a cloned repository, and it names files to delete, so its paths are checked too. */
export function readRecord(folder: string): InstallRecord | undefined {
  const file = path.join(folder, RECORD_NAME);
  if (!existsSync(file)) return undefined;
  const content = readUserJson(file, { code: 'corrupt' });
  const version = asInteger(asObject(content).version) ?? FORMAT.version;
  if (version > FORMAT.version) {
    throw new KitError('newer_version', `${file} is of version ${version}, newer than this release reads.`);
  }
  const record = conform<InstallRecord>(content, loadSchema('install-record'), file, 'corrupt');
  const stray = Object.keys({ ...record.files, ...record.replacing }).find((name) => !isInside(name));
  if (stray !== undefined) throw new KitError('corrupt', `${file} names a file outside its folder: ${stray}.`);
  return record;
}

/** Whether the running code is an installed copy, and not the package. */
export function isInstalledCopy(): boolean {
  return existsSync(packagePath(RECORD_NAME));
}

export function recordText({ packageVersion, scope, harnesses, files, replacing }: InstallRecord): string {
  // Only a record with an MCP server needs version 2. An earlier release can still read and remove any other.
  const version = Object.values(harnesses).some(({ mcp }) => mcp) ? FORMAT.version : 1;
  return `${JSON.stringify({ ...FORMAT, version, packageVersion, scope, harnesses, files, replacing }, undefined, 2)}\n`;
}

function isInside(name: string): boolean {
  return name.split('/').every((segment) => /^[^\\:\0]+$/.test(segment) && segment !== '.' && segment !== '..');
}
