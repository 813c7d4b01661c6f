import { build, type Plugin } from 'esbuild';
import { LATE_FUNCTIONS, type LateFunction, type QuickRun } from './quick-runs.ts';
import {
  AS_COMMONJS,
  type BundleNames,
  bundleNames,
  FOR_NODE,
  INTO_BUNDLES,
  importedSource,
  STRICT,
} from './settings.ts';

/** The executable and what one run of it needs, as one file: opening many costs more than their code does. */
export async function bundleQuickRun(source: string, run: QuickRun, parts: BundleNames): Promise<string | undefined> {
  const { metafile } = await build({
    ...FOR_NODE,
    ...AS_COMMONJS,
    ...INTO_BUNDLES,
    entryPoints: { [run.command.join('.')]: source },
    banner: { js: STRICT },
    minify: true,
    metafile: true,
    plugins: [leavingToParts(run, parts), ...LATE_FUNCTIONS.map((late) => loadingLate(late, parts)), importingOnce],
  });
  // Otherwise a file that was moved would only make the run slower, and nobody would notice.
  const inputs = Object.keys(metafile.inputs);
  const unused = run.holds.find((held) => !inputs.some((file) => isNamedBy(held, file)));
  if (unused) throw new Error(`"${run.command.join(' ')}" reaches no file named ${unused}. Correct quick-runs.ts.`);
  return bundleNames(metafile).get(source);
}

function isNamedBy(held: string, file: string): boolean {
  return new RegExp(`^tools/${held}\\.ts$`).test(file);
}

function leavingToParts({ holds }: QuickRun, parts: BundleNames): Plugin {
  return {
    name: 'leaving-to-parts',
    setup({ onResolve }) {
      onResolve({ filter: /^\./ }, (imported) => {
        const source = importedSource(imported);
        const isLeft = imported.kind === 'dynamic-import' && !holds.some((held) => isNamedBy(held, source));
        return isLeft ? { path: `./${parts.get(source)}`, external: true } : undefined;
      });
    },
  };
}

/** Puts a stand-in in the function's place, which requires the real one when it is called. */
function loadingLate({ source, name, isPart }: LateFunction, parts: BundleNames): Plugin {
  const real = `./${isPart ? parts.get(source) : source}`;
  return {
    name: `loading-${name}-late`,
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\./ }, (imported) => {
        if (imported.namespace === name) return isPart ? { external: true } : undefined;
        return imported.namespace === 'file' && importedSource(imported) === source
          ? { path: source, namespace: name }
          : undefined;
      });
      onLoad({ filter: /./, namespace: name }, () => ({
        contents: `export const ${name} = (...args) => require('${real}').${name}(...args);`,
        resolveDir: '.',
      }));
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
