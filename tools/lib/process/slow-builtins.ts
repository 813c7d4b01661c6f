// Node starts without these modules. Each takes up to a fifth as long as that start, and most runs of a hook call
// nothing in them, so they are loaded at their first use.
import { createRequire } from 'node:module';

export const nodeChildProcess = onFirstUse<typeof import('node:child_process')>('node:child_process');
export const nodeCrypto = onFirstUse<typeof import('node:crypto')>('node:crypto');
export const nodeTty = onFirstUse<typeof import('node:tty')>('node:tty');

function onFirstUse<Module>(name: string): () => Module {
  let loaded: Module | undefined;
  return () => {
    loaded ??= createRequire(import.meta.url)(name) as Module;
    return loaded;
  };
}
