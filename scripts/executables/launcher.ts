// Each executable in dist/ is this file, with the name of its first chunk and the places of all chunks filled in.
import { openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { CACHE_FILE, type ChunkPlace, CODE_FILE } from './chunk-files.ts';

declare const ENTRY: string;
declare const PLACES_JSON: string;

type ChunkFunction = (load: typeof importChunk, url: string) => unknown;

const places: Record<string, ChunkPlace> = JSON.parse(PLACES_JSON);
const bundleUrl = pathToFileURL(__filename).href;
// Kept open, so that a long-running program goes on with its own release after an update has replaced the files.
const code = openSync(join(__dirname, CODE_FILE), 'r');
const cache = openSync(join(__dirname, CACHE_FILE), 'r');
const compiled: Record<string, ChunkFunction> = {};
const loaded = new Map<string, unknown>();
let room = Buffer.allocUnsafeSlow(1 << 16);

importChunk(ENTRY);

function importChunk(name: string): unknown {
  const place = places[name];
  if (!loaded.has(name)) loaded.set(name, place ? runChunk(name, place) : require(name));
  return loaded.get(name);
}

function runChunk(name: string, place: ChunkPlace): unknown {
  if (!compiled[name]) Object.assign(compiled, runScript(place));
  return compiled[name]?.(importChunk, bundleUrl);
}

function runScript([codeStart, codeBytes, cacheStart, cacheBytes, lineOffset]: ChunkPlace): Record<
  string,
  ChunkFunction
> {
  const source = read(code, codeStart, codeBytes).toString();
  const cachedData = read(cache, cacheStart, cacheBytes);
  return new Script(source, { filename: CODE_FILE, lineOffset, cachedData }).runInThisContext();
}

/** The bytes are valid until the next call. */
function read(descriptor: number, start: number, length: number): Buffer {
  if (length > room.length) room = Buffer.allocUnsafeSlow(length);
  return room.subarray(0, readSync(descriptor, room, 0, length, start));
}
