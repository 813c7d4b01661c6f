import { mkdirSync, writeFileSync } from 'node:fs';
import { build, transform } from 'esbuild';
import { AS_COMMONJS, BUNDLES, type BundleNames, bundleNames, FOR_NODE, INTO_BUNDLES, STRICT } from './settings.ts';

/** esbuild exports through two getters, which every call from another part would pay for. No export is ever reassigned. */
const PLAIN_EXPORTS = 'module.exports = { ...module.exports };';

/** All the code once, split at every `import()`, so that a verb loads only its own. */
export async function bundleParts(entryPoints: string[]): Promise<BundleNames> {
  const { outputFiles, metafile } = await build({
    ...FOR_NODE,
    ...INTO_BUNDLES,
    entryPoints,
    // esbuild splits only ES modules, so they become CommonJS in a second step.
    format: 'esm',
    splitting: true,
    write: false,
    metafile: true,
  });
  const { target, logOverride } = FOR_NODE;
  const options = { ...AS_COMMONJS, target, logOverride, banner: STRICT, footer: PLAIN_EXPORTS };
  mkdirSync(BUNDLES, { recursive: true });
  await Promise.all(
    outputFiles.map(async ({ path, text }) => {
      const { code } = await transform(text, options);
      writeFileSync(path, code);
    }),
  );
  return bundleNames(metafile);
}
