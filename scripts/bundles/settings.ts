import path from 'node:path';
import type { BuildOptions, Metafile, Plugin } from 'esbuild';

/** Holds all the code of the executables. It sorts before them, so an update writes it first. */
export const BUNDLES = 'dist/bundles';

export const FOR_NODE = { bundle: true, platform: 'node', target: 'node18', logLevel: 'warning' } as const;

/** Node loads CommonJS faster than ES modules. It has no `import.meta`, so `URL_BANNER` stands in for that. */
export const AS_COMMONJS = {
  format: 'cjs',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': 'bundleUrl' },
} as const;
export const URL_BANNER = `'use strict';\nconst bundleUrl = require('node:url').pathToFileURL(__filename).href;`;

/** Named by content, so that the files of two builds are never mixed. */
export const INTO_BUNDLES: BuildOptions = {
  outdir: BUNDLES,
  entryNames: '[name]-[hash]',
  chunkNames: '[name]-[hash]',
  outExtension: { '.js': '.cjs' },
};

/** The name of the bundle that each source file starts, by that file's path in the repository. */
export type BundleNames = ReadonlyMap<string, string>;

export function bundleNames({ outputs }: Metafile): BundleNames {
  return new Map(
    Object.entries(outputs).flatMap(([file, { entryPoint }]) =>
      entryPoint ? [[entryPoint, path.basename(file)]] : [],
    ),
  );
}

/** The path in the repository of what a relative import names. */
export function importedSource({ resolveDir, path: relative }: { resolveDir: string; path: string }): string {
  return path.relative('.', path.resolve(resolveDir, relative)).replaceAll(path.sep, '/');
}

export const ERRORS = { source: 'tools/lib/errors/errors.ts', bundle: 'errors.cjs' } as const;

/** A quick bundle and the parts each have a copy of the code they need, but `instanceof` needs there to be one `KitError`. */
export const sharingErrors: Plugin = {
  name: 'sharing-errors',
  setup({ onResolve }) {
    onResolve({ filter: /\/errors\.ts$/ }, (imported) =>
      importedSource(imported) === ERRORS.source ? { path: `./${ERRORS.bundle}`, external: true } : undefined,
    );
  },
};
