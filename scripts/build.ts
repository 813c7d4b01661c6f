import { chmodSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const { bin }: { bin: Record<string, string> } = JSON.parse(readFileSync('package.json', 'utf8'));

await Promise.all(Object.values(bin).map(bundleExecutable));

/** One CommonJS file starts much faster than many ES modules, and a verb's modules still run only when it is called. */
async function bundleExecutable(outfile: string): Promise<void> {
  const source = `tools/${path.basename(outfile, '.cjs')}.ts`;
  if (!existsSync(source)) return;
  await build({
    entryPoints: [source],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node18',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: `'use strict';\nconst bundleUrl = require('node:url').pathToFileURL(__filename).href;` },
    logLevel: 'warning',
  });
  chmodSync(outfile, 0o755);
}
