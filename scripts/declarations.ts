import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const RELATIVE_IMPORT = /(from '\.[^']*)\.ts'/g;

/** Checking is left to `npm run typecheck`: it takes many seconds, and this a moment. */
const OPTIONS: ts.CompilerOptions = {
  declaration: true,
  emitDeclarationOnly: true,
  noCheck: true,
  noResolve: true,
  lib: ['lib.es5.d.ts'],
  types: [],
};

/** Writes the declarations of `source`, and only of those other files that the declarations themselves name. */
export function writeDeclarations(source: string, outFolder: string): void {
  const reached = new Set([path.resolve(source)]);
  for (const file of reached) {
    const declarations = declarationsOf(file);
    for (const { fileName } of ts.preProcessFile(declarations).importedFiles) {
      if (!fileName.startsWith('.')) throw new Error(`${file}: a public type depends on ${fileName}.`);
      reached.add(path.resolve(path.dirname(file), fileName));
    }
    const target = path.join(outFolder, path.relative(path.dirname(source), file).replace(/\.ts$/, '.d.ts'));
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, declarations.replace(RELATIVE_IMPORT, "$1.js'"));
  }
}

function declarationsOf(file: string): string {
  let declarations = '';
  const { diagnostics } = ts.createProgram([file], OPTIONS).emit(undefined, (_name, text) => {
    declarations = text;
  });
  const [fault] = diagnostics;
  if (fault) throw new Error(`${file}: ${ts.flattenDiagnosticMessageText(fault.messageText, '\n')}`);
  return declarations;
}
