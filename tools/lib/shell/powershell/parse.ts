import type { Command, ParsedShell, Redirect, Script, Statement, Word } from '../syntax.ts';
import { literalWord, scriptsIn, wordOf } from '../words.ts';
import { knownValueOf, scriptOf } from './known-values.ts';
import { readCommand, readRedirects } from './read-command.ts';
import { readConstruct } from './read-construct.ts';
import { ASSIGNMENT_OPERATOR, readExpression } from './read-expression.ts';
import { PowerShellScanner } from './scanner.ts';

const EXPRESSION_START = /[$'‘’"“”(@[{!+,-]/y;
/** `7z` and `2to3` are programs. */
const NUMBER = /(?:0x[\da-f]+|\d+(?:\.\d+)?)(?:[kmgt]b)?(?![\w\\]|\.[^.])/iy;
const TYPE_OF_VARIABLE = /\[[\w.]+(?:\[\])?\] ?(?=\$\w+ ?=)/y;
const JUMP = /(?:exit|return|throw)(?![\w.\\/:-])/iy;
const PIPE = /\|(?!\|)/y;
const CHAIN_OPERATOR = /&&|\|\|/y;
const END_OF_STATEMENT = /[;\n)}]|$/y;

/**
 * Parses PowerShell into the tree that `parseShell` gives. It never throws, and takes time in proportion to the length.
 * A command's first word is the cmdlet that an alias stands for. A script block is a computed part of a word.
 */
export function parsePowerShell(source: string): ParsedShell {
  const scanner = new PowerShellScanner(source, { depth: 0, pieces: 0, problem: undefined, readBody, readStatement });
  const script = readScript(scanner, undefined);
  return { script, problem: scanner.state.problem };
}

function readBody(scanner: PowerShellScanner, closer: string): Script {
  const body = readScript(scanner, closer);
  scanner.expect(closer);
  return body;
}

function readScript(scanner: PowerShellScanner, closer: string | undefined): Script {
  const chains: Script[] = [];
  for (scanner.skipLineBreaks(); !scanner.atEnd && scanner.peek() !== closer; scanner.skipLineBreaks()) {
    if (scanner.skip(';')) continue;
    const start = scanner.position;
    chains.push(readStatement(scanner));
    scanner.countPiece();
    if (scanner.position > start) continue;
    scanner.complain(`${scanner.peek()} is out of place`);
    scanner.position++;
  }
  return chains.flat();
}

/** A construct, or pipelines that `&&` and `||` join. Empty where neither starts here. */
function readStatement(scanner: PowerShellScanner): Script {
  scanner.skipLineBreaks();
  const read = (): Script => {
    const construct = readConstruct(scanner);
    return construct ? scriptOf({ ...construct, redirects: [] }) : readChain(scanner);
  };
  return scanner.nested(read) ?? [];
}

function readChain(scanner: PowerShellScanner): Script {
  const statements: Statement[] = [];
  for (let pipeline = readPipeline(scanner); pipeline.length > 0; pipeline = readPipeline(scanner)) {
    const operator = scanner.take(CHAIN_OPERATOR);
    if (operator !== '&&' && operator !== '||') {
      return [...statements, { pipeline, negated: false, next: scanner.skip('&') ? '&' : ';' }];
    }
    statements.push({ pipeline, negated: false, next: operator });
    scanner.skipLineBreaks();
  }
  if (statements.length > 0) scanner.complain(`nothing follows ${statements.at(-1)?.next}`);
  return statements;
}

function readPipeline(scanner: PowerShellScanner): Command[] {
  const pipeline: Command[] = [];
  for (let command = readFirstCommand(scanner); command; ) {
    pipeline.push(command);
    if (!scanner.takeAfterLineBreaks(PIPE)) break;
    scanner.skipLineBreaks();
    command = readCommand(scanner);
    if (!command) scanner.complain('nothing follows |');
  }
  return pipeline;
}

/** Only the first in a pipeline may be an expression, an assignment or a jump. */
function readFirstCommand(scanner: PowerShellScanner): Command | undefined {
  const jump = scanner.take(JUMP);
  if (jump) {
    scanner.skipBlanks();
    const value = scanner.look(END_OF_STATEMENT) === undefined ? [readValue(scanner)] : [];
    return { type: 'simple', assignments: [], words: [literalWord(jump.toLowerCase()), ...value], redirects: [] };
  }
  if (!scanner.look(EXPRESSION_START) && !scanner.look(NUMBER)) return readCommand(scanner);
  scanner.take(TYPE_OF_VARIABLE);
  const expression = readExpression(scanner) ?? wordOf([]);
  const operator = scanner.take(ASSIGNMENT_OPERATOR);
  if (operator) return readAssignment(scanner, expression, operator);
  const redirects: Redirect[] = [];
  readRedirects(scanner, redirects);
  return { type: 'expression', bodies: [], words: [expression], redirects };
}

function readAssignment(scanner: PowerShellScanner, target: Word, operator: string): Command {
  const start = scanner.position;
  const assigned = readValue(scanner);
  const [variable] = target.parts;
  if (target.parts.length !== 1 || variable?.type !== 'variable') {
    return { type: 'expression', bodies: [], words: [target, assigned], redirects: [] };
  }
  const value = operator === '=' ? assigned : wordOf([scanner.computedSince(start, scriptsIn(assigned.parts))]);
  return { type: 'simple', assignments: [{ name: variable.name, value }], words: [], redirects: [] };
}

function readValue(scanner: PowerShellScanner): Word {
  scanner.skipLineBreaks();
  const start = scanner.position;
  const script = readStatement(scanner);
  if (script.length === 0) scanner.complain('a value is missing');
  return knownValueOf(script) ?? wordOf([scanner.computedSince(start, [script])]);
}
