import { readRedirects, readSimpleCommand } from './read-simple-command.ts';
import { readArithmetic, readWord } from './read-word.ts';
import { type ParseState, Scanner } from './scanner.ts';
import type { Command, CompoundCommand, ParsedShell, Redirect, Script, Statement, Word } from './syntax.ts';
import { literalWord } from './words.ts';

type Construct = Omit<CompoundCommand, 'redirects'>;

const keywords = (choices: string): RegExp => new RegExp(`(?:${choices})(?=[ \\t\\r\\n;&|<>()]|$)`, 'y');

const OPENING_KEYWORD = keywords('if|while|until|for|select|case|function|\\{|\\[\\[');
const CLOSING_KEYWORD = keywords('then|elif|else|fi|do|done|esac|\\}');
const IN = keywords('in');
const END_OF_TEST = keywords('\\]\\]');
const CLOSING_OPERATOR = /\)|;;&?|;&/y;
const NEGATION = /!(?=[ \t(])/y;
/** Before a simple command, `time` stays a word of it, like any other wrapper. */
const TIME_BEFORE_COMPOUND = /time[ \t]+(?:-p[ \t]+)?(?=\(|(?:\{|!|if|for|while|until|case)\s)/y;
const FUNCTION_HEADER = /[\w.:-]+[ \t]*\([ \t]*\)/y;
const EMPTY_PARENTHESES = /\([ \t]*\)/y;
const PIPE = /\|&|\|(?!\|)/y;
const SEMICOLON = /;(?![;&])/y;
const ENDS_OF_BRANCH = [';;', ';&', ';;&', 'esac'];

/** Parses a command line as Bash does. It never throws, and takes time in proportion to the length. */
export function parseShell(source: string): ParsedShell {
  const state: ParseState = {
    depth: 0,
    pieces: 0,
    problem: undefined,
    readScript: (scanner, closer) => readScript(scanner, closer ? [closer] : []),
  };
  const script = readScript(new Scanner(source, state), []);
  return { script, problem: state.problem };
}

/** Stops in front of one of the closers, or at the end. */
function readScript(scanner: Scanner, closers: readonly string[]): Script {
  const statements: Statement[] = [];
  scanner.nested(() => {
    for (scanner.skipLineBreaks(); !scanner.atEnd; scanner.skipLineBreaks()) {
      const closer = closerAt(scanner);
      if (closer !== undefined && closers.includes(closer)) return;
      const statement = closer === undefined ? readStatement(scanner) : undefined;
      if (statement) statements.push(statement);
      else skipUnexpected(scanner, closer ?? scanner.peek());
    }
  });
  const last = statements.at(-1)?.next;
  if (last === '&&' || last === '||') scanner.complain(`nothing follows ${last}`);
  return statements;
}

function closerAt(scanner: Scanner): string | undefined {
  return scanner.look(CLOSING_OPERATOR) ?? scanner.look(CLOSING_KEYWORD);
}

function skipUnexpected(scanner: Scanner, token: string): void {
  scanner.complain(token === '' ? 'it ends too early' : `${token} is out of place`);
  scanner.position += token.length;
}

function readStatement(scanner: Scanner): Statement | undefined {
  let negated = false;
  for (scanner.take(TIME_BEFORE_COMPOUND); scanner.take(NEGATION); scanner.skipBlanks()) negated = !negated;
  const pipeline: Command[] = [];
  for (let command = readCommand(scanner); command; ) {
    pipeline.push(command);
    if (!scanner.take(PIPE)) break;
    scanner.skipLineBreaks();
    command = readCommand(scanner);
    if (!command) scanner.complain('nothing follows |');
  }
  return pipeline.length > 0 ? { pipeline, negated, next: readOperator(scanner) } : undefined;
}

function readOperator(scanner: Scanner): Statement['next'] {
  for (const operator of ['&&', '||', '&'] as const) {
    if (scanner.skip(operator)) return operator;
  }
  const ends = scanner.take(SEMICOLON) || scanner.atEnd || scanner.peek() === '\n' || closerAt(scanner);
  if (!ends) scanner.complain(`${scanner.peek()} is out of place`);
  return ';';
}

function readCommand(scanner: Scanner): Command | undefined {
  const construct = readConstruct(scanner);
  if (construct) {
    const redirects: Redirect[] = [];
    readRedirects(scanner, redirects);
    return { ...construct, redirects };
  }
  const command = readSimpleCommand(scanner);
  return command.words.length + command.assignments.length + command.redirects.length > 0 ? command : undefined;
}

function readConstruct(scanner: Scanner): Construct | undefined {
  const expression = readArithmetic(scanner);
  if (expression) return { type: 'arithmetic', bodies: [], words: [expression] };
  if (scanner.skip('(')) return { type: 'subshell', bodies: [readBody(scanner, ')')], words: [] };
  switch (scanner.take(OPENING_KEYWORD)) {
    case '{':
      return { type: 'group', bodies: [readBody(scanner, '}')], words: [] };
    case 'if':
      return readIf(scanner);
    case 'while':
    case 'until':
      return { type: 'while', bodies: [readBody(scanner, 'do'), readBody(scanner, 'done')], words: [] };
    case 'for':
    case 'select':
      return readFor(scanner);
    case 'case':
      return readCase(scanner);
    case '[[':
      return { type: 'test', bodies: [], words: readWordsUntil(scanner, END_OF_TEST, ']]') };
    case 'function':
      return readFunction(scanner, nextWord(scanner) ?? literalWord(''));
    default: {
      const header = scanner.take(FUNCTION_HEADER);
      return header === undefined ? undefined : readFunction(scanner, literalWord(header.replace(/[ \t(].*/, '')));
    }
  }
}

function readBody(scanner: Scanner, closer: string): Script {
  const body = readScript(scanner, [closer]);
  scanner.expect(closer);
  return body;
}

function readIf(scanner: Scanner): Construct {
  const bodies: Script[] = [];
  do {
    bodies.push(readBody(scanner, 'then'), readScript(scanner, ['elif', 'else', 'fi']));
  } while (scanner.skip('elif'));
  if (scanner.skip('else')) bodies.push(readScript(scanner, ['fi']));
  scanner.expect('fi');
  return { type: 'if', bodies, words: [] };
}

function readFor(scanner: Scanner): Construct {
  scanner.skipBlanks();
  const words = [readArithmetic(scanner) ?? readWord(scanner) ?? literalWord('')];
  scanner.skipLineBreaks();
  if (scanner.take(IN)) {
    for (let word = nextWord(scanner); word; word = nextWord(scanner)) words.push(word);
  }
  scanner.skip(';');
  scanner.skipLineBreaks();
  const closer = scanner.skip('{') ? '}' : 'done';
  if (closer === 'done') scanner.expect('do');
  return { type: 'for', bodies: [readBody(scanner, closer)], words };
}

function readCase(scanner: Scanner): Construct {
  const words = [nextWord(scanner) ?? literalWord('')];
  const bodies: Script[] = [];
  scanner.skipLineBreaks();
  scanner.expect('in');
  for (scanner.skipLineBreaks(); !scanner.atEnd && closerAt(scanner) !== 'esac'; scanner.skipLineBreaks()) {
    for (const pattern of readWordsUntil(scanner, /\)/y, ')')) words.push(pattern);
    bodies.push(readScript(scanner, ENDS_OF_BRANCH));
    scanner.take(CLOSING_OPERATOR);
  }
  scanner.expect('esac');
  return { type: 'case', bodies, words };
}

function readFunction(scanner: Scanner, name: Word): Construct {
  scanner.skipBlanks();
  scanner.take(EMPTY_PARENTHESES);
  scanner.skipLineBreaks();
  const body = scanner.nested(() => readCommand(scanner));
  if (!body) scanner.complain(`the function ${name.text} has no body`);
  return { type: 'function', bodies: body ? [[{ pipeline: [body], negated: false, next: ';' }]] : [], words: [name] };
}

/** For `[[ … ]]` and case patterns, in which operators join no commands. */
function readWordsUntil(scanner: Scanner, end: RegExp, closer: string): Word[] {
  const words: Word[] = [];
  for (scanner.skipLineBreaks(); !scanner.atEnd && !scanner.look(end); scanner.skipLineBreaks()) {
    const word = readWord(scanner);
    if (word) words.push(word);
    else scanner.position++;
  }
  scanner.expect(closer);
  return words;
}

function nextWord(scanner: Scanner): Word | undefined {
  scanner.skipBlanks();
  return readWord(scanner);
}
