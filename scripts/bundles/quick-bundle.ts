import { build, type Plugin } from 'esbuild';
import { type QuickRun, SELDOM_CALLED } from './quick-runs.ts';
import {
  AS_COMMONJS,
  type BundleNames,
  bundleNames,
  FOR_NODE,
  INTO_BUNDLES,
  importedSource,
  sharingErrors,
  URL_BANNER,
} from './settings.ts';

/** The executable and what one run of it needs, as one file: opening many costs more than their code does. */
export async function bundleQuickRun(source: string, run: QuickRun, parts: BundleNames): Promise<string | undefined> {
  const { metafile } = await build({
    ...FOR_NODE,
    ...AS_COMMONJS,
    ...INTO_BUNDLES,
    entryPoints: { [run.command.join('.')]: source },
    banner: { js: URL_BANNER },
    minify: true,
    metafile: true,
    plugins: [sharingErrors, leavingToParts(run, parts), importingOnce],
  });
  return bundleNames(metafile).get(source);
}

function leavingToParts({ holds }: QuickRun, parts: BundleNames): Plugin {
  return {
    name: 'leaving-to-parts',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\./ }, (imported) => {
        const source = importedSource(imported);
        const part = `./${parts.get(source)}`;
        if (imported.namespace === 'on-call') return { external: true };
        if (source === SELDOM_CALLED.source) return { path: part, namespace: 'on-call' };
        return imported.kind === 'dynamic-import' && !holds?.test(source) ? { path: part, external: true } : undefined;
      });
      onLoad({ filter: /./, namespace: 'on-call' }, ({ path: part }) => {
        const { name } = SELDOM_CALLED;
        return { contents: `export const ${name} = (...args) => require('${part}').${name}(...args);` };
      });
    },
  };
}

/** esbuild copies all of `node:fs` for each file that imports it by default. Through one module, it does so once. */
const importingOnce: Plugin = {
  name: 'importing-once',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:(?:fs|path)$/ }, ({ path, namespace }) =>
      namespace === 'once' ? { external: true } : { path, namespace: 'once' },
    );
    onLoad({ filter: /./, namespace: 'once' }, async ({ path }) => ({
      contents: `export { ${Object.keys(await import(path)).join(', ')} } from '${path}';`,
    }));
  },
};
