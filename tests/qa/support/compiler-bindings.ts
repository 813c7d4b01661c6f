// The same question put to our scanner and to the TypeScript compiler: which declaration does each name refer to?
import ts from 'typescript';
import { parseSource } from '../../../tools/qa/syntax/parse.ts';
import { Kind } from '../../../tools/qa/syntax/tokens.ts';

/** The uses on which the two disagree, as `name@useLine->declarationLine`, and how many were compared. */
export function compareBindings(file: string, source: string) {
  const ours = scannerBindings(file, source);
  const theirs = compilerBindings(file, source);
  return {
    compared: theirs.size,
    missed: [...theirs].filter((use) => !ours.has(use)),
    extra: [...ours].filter((use) => !theirs.has(use)),
  };
}

function scannerBindings(file: string, source: string) {
  const { tokens, scopes } = parseSource(file, source);
  const uses = new Set<string>();
  for (const [token, name] of tokens.texts.entries()) {
    const binding = tokens.kinds[token] === Kind.name ? scopes.bindingOf(name, token) : undefined;
    if (binding) uses.add(`${name}@${tokens.lines[token]}->${tokens.lines[binding.token]}`);
  }
  return uses;
}

function compilerBindings(file: string, source: string) {
  const name = `/${file.replace(/\.[cm]?jsx?$/, '.tsx').replace(/^\//, '')}`;
  const sourceFile = ts.createSourceFile(name, source, ts.ScriptTarget.Latest, true);
  const options = { noLib: true, noResolve: true, types: [], jsx: ts.JsxEmit.Preserve };
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => sourceFile };
  const checker = ts.createProgram([name], options, host).getTypeChecker();
  const lineOf = (node) => sourceFile.getLineAndCharacterOfPosition(node.getStart()).line + 1;
  const uses = new Set<string>();
  const visit = (node) => {
    const meaning = ts.isIdentifier(node) ? meaningOfUse(node) : undefined;
    const symbol = meaning && checker.resolveName(node.text, node, meaning | ts.SymbolFlags.Alias, false);
    const lines = symbol?.declarations?.flatMap((declaration) => (declaration.name ? lineOf(declaration.name) : []));
    if (lines?.length) uses.add(`${node.text}@${lineOf(node)}->${Math.min(...lines)}`);
    ts.forEachChild(node, visit);
  };
  visit(sourceFile);
  return uses;
}

/** `undefined` for an identifier that declares something or names a member. */
function meaningOfUse(node) {
  const { parent } = node;
  const { Value, Type, Namespace } = ts.SymbolFlags;
  if (ts.isShorthandPropertyAssignment(parent)) return Value;
  if (ts.isExportAssignment(parent)) return Value | Type | Namespace;
  if (ts.isExportSpecifier(parent)) {
    const isLocal = !parent.parent.parent.moduleSpecifier && node === (parent.propertyName ?? parent.name);
    return isLocal ? Value | Type | Namespace : undefined;
  }
  if ([parent.name, parent.propertyName, parent.label].includes(node) || ts.isJsxNamespacedName(parent))
    return undefined;
  if (parent.tagName === node) return /^[a-z]|-/.test(node.text) ? undefined : Value;
  if (ts.isQualifiedName(parent) && parent.right === node) return undefined;
  return meaningByPosition(node);
}

function meaningByPosition(node) {
  const { Value, Type, Namespace } = ts.SymbolFlags;
  let whole = node;
  while (ts.isQualifiedName(whole.parent) || ts.isPropertyAccessExpression(whole.parent)) whole = whole.parent;
  if (ts.isImportTypeNode(whole.parent)) return undefined;
  if (ts.isTypeQueryNode(whole.parent) || ts.isTypePredicateNode(whole.parent)) return Value;
  if (ts.isImportEqualsDeclaration(whole.parent)) return Namespace;
  const isType = ts.isTypeReferenceNode(whole.parent) || isTypeHeritage(whole.parent);
  if (!isType) return Value;
  return whole === node ? Type : Namespace;
}

function isTypeHeritage({ parent }) {
  if (!parent || !ts.isHeritageClause(parent)) return false;
  return parent.token === ts.SyntaxKind.ImplementsKeyword || ts.isInterfaceDeclaration(parent.parent);
}
