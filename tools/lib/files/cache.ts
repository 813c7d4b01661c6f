// A cache only saves time. One that is missing, damaged, from another build or not writable is no error.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { bestEffort, faultOf } from '../errors/best-effort.ts';
import { type Home, makeStoreFolder } from '../handoff-root.ts';
import { buildId } from '../places/package-files.ts';
import { ownRulesInForce } from '../redaction/in-force.ts';
import { sha256 } from '../seal/sha256.ts';
import { PRIVATE_FILE, writeFileAtomic } from './atomic-write.ts';

const CACHE_FOLDER = 'cache';

export function readCache<T>(home: Home, name: string): T | undefined {
  const bytes = readCacheBytes(home, name);
  return bytes && JSON.parse(bytes.toString());
}

export function writeCache(home: Home, name: string, value: unknown): void {
  writeCacheBytes(home, name, Buffer.from(JSON.stringify(value)));
}

/** What was written under another `version` counts as missing. With a version of its own, a cache outlives a build. */
export function readCacheBytes(home: Home, name: string, version: string = buildId()): Buffer | undefined {
  const stored = bestEffort(() => readFileSync(cacheFile(home, name)));
  const content = stored?.subarray(stored.indexOf('\n') + 1);
  return content && stored?.toString('latin1', 0, stored.length - content.length) === headerOf(content, version)
    ? content
    : undefined;
}

/** Half a file fails its hash, and then counts as missing. So only what is costly to make again is written in one step. */
export function writeCacheBytes(
  home: Home,
  name: string,
  content: Buffer,
  { version = buildId(), isCostly = false } = {},
): void {
  const fault = faultOf(() => {
    makeStoreFolder(home, CACHE_FOLDER, path.dirname(name));
    const stored = Buffer.concat([Buffer.from(headerOf(content, version)), content]);
    if (isCostly) writeFileAtomic(cacheFile(home, name), stored);
    else writeFileSync(cacheFile(home, name), stored, { mode: PRIVATE_FILE });
  });
  // Half a file may have taken the disk's last free bytes. A failed atomic write leaves the old file, which is still good.
  if (fault && !isCostly) bestEffort(() => dropCache(home, name));
}

export function dropCache(home: Home, name: string): void {
  rmSync(cacheFile(home, name), { force: true, recursive: true });
}

function cacheFile({ root }: Home, name: string): string {
  return path.join(root, CACHE_FOLDER, name);
}

/** Caches hold redacted text, so one that was written under other rules of the user's does not count. */
function headerOf(content: Buffer, version: string): string {
  return `handoff-kit ${sha256(version)}${ownRulesInForce()?.fingerprint ?? ''} ${sha256(content)}\n`;
}
