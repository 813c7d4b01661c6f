const IMPORT = /^import (?:([^;"]+) from )?("[^"]+");$/gm;
const DYNAMIC_IMPORT = /\bimport\(("(?:\.\/|node:)[^"]+")\)/g;
const EXPORT = /^export (\{[^}]*\});$/m;

/**
 * One of esbuild's ES module chunks as a function that returns its exports, since V8 can cache a script but Node
 * cannot load a module from a cache. esbuild's own CommonJS would copy all of `node:fs` at each import of it.
 */
export function asFunction(chunk: string): string {
  const imports: string[] = [];
  const body = chunk
    .replace(/^#!.*/, '')
    .replace(IMPORT, (_, bindings: string | undefined, name: string) => {
      imports.push(...declarations(bindings, `importChunk(${name})`));
      return '';
    })
    .replace(DYNAMIC_IMPORT, 'Promise.resolve($1).then(importChunk)')
    .replace(EXPORT, (_, names: string) => `return ${names.replace(/([\w$]+) as ([\w$]+)/g, '$2: $1')};`);
  return `(function (importChunk, bundleUrl) {\n"use strict";\n${imports.join('\n')}\n${body}});\n`;
}

/** For `fs, { a, b as c }` or `* as all`. A built-in module is its own default export. */
function declarations(bindings: string | undefined, module: string): string[] {
  if (bindings === undefined) return [`${module};`];
  const whole = /^(?:\* as )?([\w$]+)/.exec(bindings)?.[1];
  const named = /\{[^}]*\}/.exec(bindings)?.[0].replaceAll(' as ', ': ');
  return [whole, named].flatMap((target) => (target ? [`const ${target} = ${module};`] : []));
}
