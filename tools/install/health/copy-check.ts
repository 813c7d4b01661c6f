import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { differsOnlyInLineEndings, LINE_ENDINGS_DIFFER } from '../../lib/seal/seal.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { isFolder } from '../copy/files.ts';
import type { Copy } from '../copy/find.ts';
import { commandIn, executables } from '../copy/launcher.ts';
import type { InstallRecord } from '../copy/record.ts';
import { type Fault, kitCommand } from '../cures.ts';
import type { Scope } from '../scope.ts';
import { tryCommand } from './try-command.ts';

export interface CopyCheck {
  readonly folder: string;
  /** `null` where the record cannot be read. */
  readonly version: string | null;
  readonly harnesses: readonly string[];
  readonly ran: boolean;
  readonly faults: readonly Fault[];
}

/** Compares each file with the record and, if `mayRun`, starts each of the copy's executables. */
export async function checkCopy(scope: Scope, { folder, record, fault }: Copy, mayRun: boolean): Promise<CopyCheck> {
  if (!record) {
    const cure =
      fault.code === 'newer_version'
        ? 'Use "npx handoff-kit@latest".'
        : `${kitCommand(scope, 'install', '--force')} writes it anew.`;
    return { folder, version: null, harnesses: [], ran: false, faults: [{ problem: fault.message, cure }] };
  }
  const faults = record.replacing
    ? [{ problem: 'An install was cut short.', cure: `${kitCommand(scope, 'update')} finishes it.` }]
    : [...fileFaults(scope, folder, record), ...(mayRun ? await runFaults(scope, folder, record) : [])];
  const ran = mayRun && !record.replacing;
  return { folder, version: record.packageVersion, harnesses: Object.keys(record.harnesses), ran, faults };
}

function fileFaults(scope: Scope, folder: string, { files }: InstallRecord): Fault[] {
  return Object.entries(files).flatMap(([name, hash]) => {
    if (isFolder(path.join(folder, name))) {
      return { problem: `${name} is a folder.`, cure: `Move it away, and run ${kitCommand(scope, 'update')}.` };
    }
    const content = unlessMissing(() => fs.readFileSync(path.join(folder, name)));
    if (!content) return { problem: `${name} is missing.`, cure: `${kitCommand(scope, 'update')} restores it.` };
    const isIntact = (bytes: Buffer): boolean => sha256(bytes) === hash;
    if (isIntact(content)) return [];
    const how = differsOnlyInLineEndings(content, isIntact)
      ? `: ${LINE_ENDINGS_DIFFER}`
      : ' differs from what was installed';
    return {
      problem: `${name}${how}.`,
      cure: `Unless you want that, ${kitCommand(scope, 'update', '--force')} restores it.`,
    };
  });
}

async function runFaults(scope: Scope, folder: string, { packageVersion }: InstallRecord): Promise<Fault[]> {
  const { surroundings } = scope;
  const trials = Object.keys(executables()).map(async (name): Promise<Fault[]> => {
    const { stdout, failure } = await tryCommand(`${commandIn(folder, name, surroundings)} --version`, surroundings);
    if (!failure && stdout === packageVersion) return [];
    const problem = `${name} does not run: ${failure ?? `it does not report version ${packageVersion}`}.`;
    return [{ problem, cure: `${kitCommand(scope, 'update', '--force')} writes it anew.` }];
  });
  return (await Promise.all(trials)).flat();
}
