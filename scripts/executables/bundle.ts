// Parsing a whole executable on each start costs as much as starting Node, and hooks start on every tool call. So the
// code is split into chunks, which `launcher.ts` loads as a verb needs them, each from V8's compiled form.
import { chmodSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { ChunkPlace } from './chunk-files.ts';
import { ChunkPack } from './chunk-pack.ts';
import { inScripts, type SplitChunk } from './shared-scripts.ts';

const FOR_NODE = { bundle: true, platform: 'node', target: 'node18', logLevel: 'warning' } as const;

/**
 * Writes `<folder>/<name>.cjs` for each `<name>.ts`, and the two files that hold their chunks. The executables of a
 * group share their code, which saves space but cuts it into more chunks, and each takes time to load.
 */
export async function bundleExecutables(groups: readonly (readonly string[])[], folder: string): Promise<void> {
  const pack = new ChunkPack();
  mkdirSync(folder, { recursive: true });
  for (const sources of groups) {
    const places: Record<string, ChunkPlace> = {};
    for (const script of inScripts(await split(sources))) {
      const place = pack.add(script);
      for (const { name } of script) places[name] = place;
    }
    await Promise.all(sources.map((source) => writeLauncher(path.basename(source, '.ts'), places, folder)));
  }
  pack.write(folder);
}

async function split(sources: readonly string[]): Promise<SplitChunk[]> {
  const { outputFiles, metafile } = await build({
    ...FOR_NODE,
    entryPoints: [...sources],
    outdir: 'chunks',
    write: false,
    metafile: true,
    format: 'esm',
    splitting: true,
    chunkNames: '[hash]',
    define: { 'import.meta.url': 'bundleUrl' },
    // `asFunction` works line by line, so no string may span lines.
    supported: { 'template-literal': false },
  });
  const nameOf = (file: string): string => `./${path.basename(file)}`;
  return outputFiles.map(({ path: file, text }) => {
    const { entryPoint, imports = [] } = metafile.outputs[`chunks/${path.basename(file)}`] ?? {};
    const needs = imports.filter(({ kind, external }) => kind === 'import-statement' && !external);
    return { name: nameOf(file), text, entryPoint, needs: needs.map((needed) => nameOf(needed.path)) };
  });
}

async function writeLauncher(name: string, places: Record<string, ChunkPlace>, folder: string): Promise<void> {
  const outfile = path.join(folder, `${name}.cjs`);
  await build({
    ...FOR_NODE,
    entryPoints: [fileURLToPath(new URL('launcher.ts', import.meta.url))],
    outfile,
    format: 'cjs',
    banner: { js: '#!/usr/bin/env node' },
    define: { ENTRY: JSON.stringify(`./${name}.js`), PLACES_JSON: JSON.stringify(JSON.stringify(places)) },
  });
  chmodSync(outfile, 0o755);
}
