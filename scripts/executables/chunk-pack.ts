import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { asFunction } from './as-function.ts';
import { CACHE_FILE, type ChunkPlace, CODE_FILE } from './chunk-files.ts';

export interface Chunk {
  readonly name: string;
  readonly text: string;
}

/** Collects chunks as source and as compiled code. */
export class ChunkPack {
  readonly #code: string[] = [];
  readonly #caches: Buffer[] = [];
  #codeBytes = 0;
  #cacheBytes = 0;
  #lines = 0;

  /** The chunks become one script, which gives each as a function under its name. */
  add(chunks: readonly Chunk[]): ChunkPlace {
    const source = `({${chunks.map(({ name, text }) => `"${name}": ${asFunction(text)},\n`).join('')}});\n`;
    const cache = compileWhole(source, this.#lines);
    const place = [this.#codeBytes, Buffer.byteLength(source), this.#cacheBytes, cache.length, this.#lines] as const;
    this.#code.push(source);
    this.#caches.push(cache);
    this.#codeBytes += Buffer.byteLength(source);
    this.#cacheBytes += cache.length;
    this.#lines += source.split('\n').length - 1;
    return place;
  }

  write(folder: string): void {
    writeFileSync(path.join(folder, CODE_FILE), this.#code.join(''));
    writeFileSync(path.join(folder, CACHE_FILE), Buffer.concat(this.#caches));
  }
}

/** V8 usually compiles a function at its first call, which would leave nearly all of them out of the cache. */
function compileWhole(source: string, lineOffset: number): Buffer {
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename: CODE_FILE, lineOffset });
  // The cache names the flags in force, and is refused under any others.
  setFlagsFromString('--lazy');
  return script.createCachedData();
}
