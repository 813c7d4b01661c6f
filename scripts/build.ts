import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { writeDeclarations } from './declarations.ts';

const FOR_NODE = { bundle: true, platform: 'node', target: 'node18', logLevel: 'warning' } as const;

const { bin }: { bin: Record<string, string> } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  ...Object.values(bin).map(bundleExecutable),
  bundleLibrary('tools/index.ts', 'dist/index.js'),
  bundleForNode('tools/harnesses/dsh/launch-plugin.ts', 'dist/dsh-launch.cjs'),
  bundleForNode('tools/install/dsh/bundle.ts', 'dist/dsh-bundle.cjs'),
  bundleForBrowser('tools/install/dsh/client.ts', 'dist/dsh-client.js'),
  bundleForBrowser('tools/panel/client/main.ts', 'dist/panel/client.js'),
  bundleForBrowser('tools/panel/client/styles/main.css', 'dist/panel/client.css'),
]);

async function bundleExecutable(outfile: string): Promise<void> {
  await bundleForNode(`tools/${path.basename(outfile, '.cjs')}.ts`, outfile);
  if (existsSync(outfile)) chmodSync(outfile, 0o755);
}

async function bundleLibrary(source: string, outfile: string): Promise<void> {
  await build({ entryPoints: [source], outfile, ...FOR_NODE, format: 'esm' });
  writeDeclarations(source, 'dist/types');
}

/** One CommonJS file starts much faster than many ES modules, and a verb's modules still run only when it is called. */
async function bundleForNode(source: string, outfile: string): Promise<void> {
  if (!existsSync(source)) return;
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
  if (!existsSync(source)) return;
  await build({
    entryPoints: [source],
    outfile,
    bundle: true,
    format: 'iife',
    platform: 'browser',
    logLevel: 'warning',
  });
}
