// A cache only saves time. One that is missing, damaged, from another build or not writable is no error.
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../errors/best-effort.ts';
import { type Home, makeStoreFolder } from '../handoff-root.ts';
import { buildId } from '../places/package-files.ts';
import { sha256 } from '../seal/sha256.ts';
import { writeFileAtomic } from './atomic-write.ts';

const CACHE_FOLDER = 'cache';

export function readCache<T>(home: Home, name: string): T | undefined {
  const bytes = readCacheBytes(home, name);
  return bytes && JSON.parse(bytes.toString());
}

export function writeCache(home: Home, name: string, value: unknown): void {
  writeCacheBytes(home, name, Buffer.from(JSON.stringify(value)));
}

export function readCacheBytes(home: Home, name: string): Buffer | undefined {
  const stored = bestEffort(() => readFileSync(cacheFile(home, name)));
  const content = stored?.subarray(stored.indexOf('\n') + 1);
  return content && stored?.toString('latin1', 0, stored.length - content.length) === headerOf(content)
    ? content
    : undefined;
}

export function writeCacheBytes(home: Home, name: string, content: Buffer): void {
  bestEffort(() => {
    makeStoreFolder(home, CACHE_FOLDER);
    writeFileAtomic(cacheFile(home, name), Buffer.concat([Buffer.from(headerOf(content)), content]));
  });
}

export function dropCache(home: Home, name: string): void {
  rmSync(cacheFile(home, name), { force: true });
}

function cacheFile({ root }: Home, name: string): string {
  return path.join(root, CACHE_FOLDER, name);
}

function headerOf(content: Buffer): string {
  return `handoff-kit ${buildId()} ${sha256(content)}\n`;
}
