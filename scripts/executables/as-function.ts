import { createRequire } from 'node:module';

const IMPORT = /^import (?:([^;"]+) from )?("[^"]+");$/gm;
const DYNAMIC_IMPORT = /\bimport\(("(?:\.\/|node:)[^"]+")\)/g;
const EXPORT = /^export (\{[^}]*\});$/m;
/** Node starts without these. Each takes up to a sixth as long as that start, and many runs call nothing in them. */
const SLOW_TO_LOAD = /^"(node:(?:child_process|crypto|os|tty))"$/;

/**
 * One of esbuild's ES module chunks as a function that returns its exports, since V8 can cache a script but Node
 * cannot load a module from a cache. esbuild's own CommonJS would copy all of `node:fs` at each import of it.
 */
export function asFunction(chunk: string): string {
  const imports: string[] = [];
  const body = chunk
    .replace(/^#!.*/, '')
    .replace(IMPORT, (_, bindings: string | undefined, name: string) => {
      imports.push(...(loadingOnCall(bindings, name) ?? declarations(bindings, `importChunk(${name})`)));
      return '';
    })
    .replace(DYNAMIC_IMPORT, 'Promise.resolve($1).then(importChunk)')
    .replace(EXPORT, (_, names: string) => `return ${names.replace(/([\w$]+) as ([\w$]+)/g, '$2: $1')};`);
  return `(function (importChunk, bundleUrl) {\n"use strict";\n${imports.join('\n')}\n${body}})`;
}

/** Where only plain functions are imported from a slow module, stand-ins that load it when one is called. */
function loadingOnCall(bindings: string | undefined, quotedName: string): string[] | undefined {
  const name = SLOW_TO_LOAD.exec(quotedName)?.[1];
  if (!name || !bindings?.startsWith('{')) return undefined;
  const module = createRequire(import.meta.url)(name);
  const imported = [...bindings.matchAll(/([\w$]+)(?: as ([\w$]+))?/g)];
  if (!imported.every(([, exported = '']) => /^[a-z]/.test(exported) && typeof module[exported] === 'function')) {
    return undefined;
  }
  return imported.map(
    ([, exported, local = exported]) => `const ${local} = (...all) => importChunk(${quotedName}).${exported}(...all);`,
  );
}

/** For `fs, { a, b as c }` or `* as all`. A built-in module is its own default export. */
function declarations(bindings: string | undefined, module: string): string[] {
  if (bindings === undefined) return [`${module};`];
  const whole = /^(?:\* as )?([\w$]+)/.exec(bindings)?.[1];
  const named = /\{[^}]*\}/.exec(bindings)?.[0].replaceAll(' as ', ': ');
  return [whole, named].flatMap((target) => (target ? [`const ${target} = ${module};`] : []));
}
