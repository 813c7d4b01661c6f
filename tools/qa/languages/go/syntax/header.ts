// The package clause and the imports, which Go puts before everything else.
import { lineOf, stringAt } from '../../tokens.ts';
import type { Import } from './facts.ts';
import { Parser } from './parser.ts';
import { tokenize } from './tokenizer.ts';

const PACKAGE_CLAUSE = /^package\s/m;
const FIRST_DECLARATION = /^(?:func|type|var|const)\b/gm;

export interface Header {
  /** Empty where there is none. */
  readonly packageName: string;
  readonly imports: readonly Import[];
}

/** Reads no more of the text than it must. */
export function readHeader(text: string): Header {
  FIRST_DECLARATION.lastIndex = Math.max(0, text.search(PACKAGE_CLAUSE));
  const head = tokenize(text.slice(0, FIRST_DECLARATION.exec(text)?.index));
  // If the file's start does not tokenize, it was cut inside a comment, so the whole file is read.
  return parseHeader(new Parser(head.firstProblem === undefined ? head.tokens : tokenize(text).tokens));
}

export function parseHeader(parser: Parser): Header {
  const packageName = parser.eat('package') && parser.isName() ? parser.textAt(parser.at++) : '';
  const imports: Import[] = [];
  const parseImport = (): void => {
    const line = lineOf(parser.tokens, parser.at);
    const name = parser.isName() || parser.text === '.' ? parser.textAt(parser.at++) : undefined;
    const path = stringAt(parser.tokens, parser.at);
    if (path === undefined) return;
    imports.push({ path, name, line });
    parser.at++;
  };
  while (parser.eat(';') && parser.eat('import')) {
    if (parser.text === '(') parser.group(parseImport);
    else parseImport();
  }
  return { packageName, imports };
}
