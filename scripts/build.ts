import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { writeDeclarations } from './declarations.ts';
import { bundleExecutables } from './executables/bundle.ts';
import { CODE_FILE } from './executables/chunk-files.ts';

const FOR_NODE = { bundle: true, platform: 'node', target: 'node18', logLevel: 'warning' } as const;
const RUNTIME = 'tools/runtime-engine.ts';

const { bin }: { bin: Record<string, string> } = JSON.parse(readFileSync('package.json', 'utf8'));
const executables = Object.values(bin).map((file) => `tools/${path.basename(file, '.cjs')}.ts`);

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  // The permission hook starts before every tool call, so its executable shares no chunks.
  bundleExecutables([[RUNTIME], executables.filter((source) => source !== RUNTIME)], 'dist'),
  bundleLibrary('tools/index.ts', 'dist/index.js'),
  bundleForNode('tools/harnesses/dsh/launch-plugin.ts', 'dist/dsh-launch.cjs'),
  bundleForNode('tools/plugins/dsh/bundle.ts', 'dist/dsh-bundle.cjs'),
  bundleForBrowser('tools/plugins/dsh/client.ts', 'dist/dsh-client.js'),
  bundleForBrowser('tools/panel/client/main.ts', 'dist/panel/client.js'),
  bundleForBrowser('tools/panel/client/styles/main.css', 'dist/panel/client.css'),
]);
writeFileSync(
  'dist/build-id',
  createHash('sha256')
    .update(readFileSync(`dist/${CODE_FILE}`))
    .digest('hex'),
);

async function bundleLibrary(source: string, outfile: string): Promise<void> {
  await build({ entryPoints: [source], outfile, ...FOR_NODE, format: 'esm' });
  writeDeclarations(source, 'dist/types');
}

/** For the plugins that a host loads by itself. */
async function bundleForNode(source: string, outfile: string): Promise<void> {
  await build({
    entryPoints: [source],
    outfile,
    ...FOR_NODE,
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: `'use strict';\nconst bundleUrl = require('node:url').pathToFileURL(__filename).href;` },
  });
}

async function bundleForBrowser(source: string, outfile: string): Promise<void> {
  await build({
    entryPoints: [source],
    outfile,
    bundle: true,
    format: 'iife',
    platform: 'browser',
    logLevel: 'warning',
  });
}
