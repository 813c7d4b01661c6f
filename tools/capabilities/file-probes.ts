import fs from 'node:fs';
import path from 'node:path';
import { isSystemError, messageOf } from '../lib/errors/errors.ts';
import { writeFileDurably } from '../lib/files/atomic-write.ts';
import { type Home, makeStateFolder, makeStoreFolder } from '../lib/handoff-root.ts';
import { resolveUserPath } from '../lib/places/user-folders.ts';
import { nodeCrypto } from '../lib/process/slow-builtins.ts';
import { count } from '../lib/text/wording.ts';
import type { Observation } from './probe.ts';
import type { Capability } from './registry.ts';

const OWN_FOLDER = /^\{(root|state)\}(?=$|[\\/])/;

export function probeFile({ target = '' }: Capability, home: Home): Observation {
  const file = resolveTarget(target, home);
  return observe(`Create ${file}, or correct the registry's "target".`, () => {
    const stats = fs.statSync(file);
    return `${file} exists (${stats.isDirectory() ? 'a folder' : count(stats.size, 'byte')}).`;
  });
}

/** Permission bits say little about a full disk, a read-only mount or a sandbox, so it really writes. */
export function probeFolder({ target = '' }: Capability, home: Home): Observation {
  const folder = resolveTarget(target, home);
  return observe(`Make ${folder} a folder that you can write to.`, () => {
    // These two are made on first use, so their absence is no fault.
    if (target === '{root}') makeStoreFolder(home);
    if (target === '{state}') makeStateFolder(home);
    const file = path.join(folder, `.handoff-probe-${nodeCrypto().randomUUID()}`);
    try {
      writeFileDurably(file, 'probe\n');
      fs.readFileSync(file);
    } finally {
      if (fs.existsSync(file)) fs.unlinkSync(file);
    }
    return `Wrote, read and removed a file in ${folder}.`;
  });
}

function resolveTarget(target: string, home: Home): string {
  const filled = target.replace(OWN_FOLDER, (_, name) => (name === 'root' ? home.root : home.stateFolder));
  return resolveUserPath(filled, home.cwd, home);
}

function observe(remedy: string, attempt: () => string): Observation {
  try {
    return { verdict: 'healthy', evidence: attempt() };
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return { verdict: 'unhealthy', evidence: messageOf(error), remedy };
  }
}
