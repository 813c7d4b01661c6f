import { mkdirSync, writeFileSync } from 'node:fs';
import { build, transform } from 'esbuild';
import {
  AS_COMMONJS,
  BUNDLES,
  type BundleNames,
  bundleNames,
  ERRORS,
  FOR_NODE,
  INTO_BUNDLES,
  sharingErrors,
  URL_BANNER,
} from './settings.ts';

/** All the code once, split at every `import()`, so that a verb loads only its own. */
export async function bundleParts(entryPoints: string[]): Promise<BundleNames> {
  mkdirSync(BUNDLES, { recursive: true });
  await build({ ...FOR_NODE, ...AS_COMMONJS, entryPoints: [ERRORS.source], outfile: `${BUNDLES}/${ERRORS.bundle}` });
  const { outputFiles, metafile } = await build({
    ...FOR_NODE,
    ...INTO_BUNDLES,
    entryPoints,
    // esbuild splits only ES modules, so they become CommonJS in a second step.
    format: 'esm',
    splitting: true,
    write: false,
    metafile: true,
    plugins: [sharingErrors],
  });
  await Promise.all(
    outputFiles.map(async ({ path, text }) => {
      const banner = text.includes('import.meta.url') ? URL_BANNER : `'use strict';`;
      const { code } = await transform(text, { ...AS_COMMONJS, target: FOR_NODE.target, banner });
      writeFileSync(path, code);
    }),
  );
  return bundleNames(metafile);
}
