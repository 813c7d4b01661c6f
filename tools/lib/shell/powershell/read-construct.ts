import type { CompoundCommand, Script, Word } from '../syntax.ts';
import { literalWord, wordOf } from '../words.ts';
import { knownValueOf } from './known-values.ts';
import { readArgument } from './read-command.ts';
import { readList, readOperand } from './read-expression.ts';
import { readBareWord, readVariable } from './read-text.ts';
import type { PowerShellScanner } from './scanner.ts';

type Construct = Omit<CompoundCommand, 'redirects'>;

const keywords = (choices: string): RegExp => new RegExp(`(?:${choices})(?![\\w.\\\\/:-])`, 'iy');

const OPENING_KEYWORD = keywords('if|while|for|foreach|do|switch|try|trap|function|filter|param');
const NAMED_BLOCK = /(?:begin|process|end|clean|dynamicparam)(?=\s*\{)/iy;
const LABEL = /:\w+[ \t]+/y;
const IN = keywords('in');
const ELSE_IF = keywords('elseif');
const ELSE = keywords('else');
const LOOP_CONDITION = keywords('while|until');
const HANDLER = keywords('catch|finally');

/** A statement that starts with a keyword. `undefined` where none starts here. */
export function readConstruct(scanner: PowerShellScanner): Construct | undefined {
  if (scanner.take(NAMED_BLOCK)) return { type: 'group', bodies: [readBlock(scanner)], words: [] };
  scanner.take(LABEL);
  switch (scanner.take(OPENING_KEYWORD)?.toLowerCase()) {
    case 'if':
      return readIf(scanner);
    case 'while':
    case 'for':
      return { type: 'while', bodies: [readCondition(scanner), readBlock(scanner)], words: [] };
    case 'do':
      return readDo(scanner);
    case 'foreach':
      return readForeach(scanner);
    case 'switch':
      return readSwitch(scanner);
    case 'try':
      return readTry(scanner);
    case 'trap':
      return { type: 'try', bodies: [[], readHandler(scanner)], words: [] };
    case 'function':
    case 'filter':
      return readFunction(scanner);
    case 'param':
      return { type: 'expression', bodies: [], words: opens(scanner, '(') ? readList(scanner, ')') : [] };
    default:
      return undefined;
  }
}

function readIf(scanner: PowerShellScanner): Construct {
  const bodies: Script[] = [];
  do {
    bodies.push(readCondition(scanner), readBlock(scanner));
  } while (scanner.takeAfterLineBreaks(ELSE_IF));
  if (scanner.takeAfterLineBreaks(ELSE)) bodies.push(readBlock(scanner));
  return { type: 'if', bodies, words: [] };
}

function readDo(scanner: PowerShellScanner): Construct {
  const body = readBlock(scanner);
  if (!scanner.takeAfterLineBreaks(LOOP_CONDITION)) scanner.complain('a closing while is missing');
  return { type: 'while', bodies: [body, readCondition(scanner)], words: [] };
}

function readForeach(scanner: PowerShellScanner): Construct {
  if (!opens(scanner, '(')) return { type: 'for', bodies: [], words: [] };
  scanner.skipLineBreaks();
  const variable = readVariable(scanner);
  if (!scanner.takeAfterLineBreaks(IN)) scanner.complain('foreach has no in');
  const start = scanner.position;
  const source = scanner.state.readStatement(scanner);
  const list = knownValueOf(source) ?? wordOf([scanner.computedSince(start, [source])]);
  scanner.skipLineBreaks();
  scanner.expect(')');
  const name = literalWord(variable?.type === 'variable' ? variable.name : '');
  return { type: 'for', bodies: [readBlock(scanner)], words: [name, list] };
}

function readSwitch(scanner: PowerShellScanner): Construct {
  const words: Word[] = [];
  for (scanner.skipLineBreaks(); scanner.peek() !== '{'; scanner.skipLineBreaks()) {
    const word = readArgument(scanner);
    if (!word) break;
    words.push(word);
  }
  const bodies: Script[] = [];
  if (!opens(scanner, '{')) return { type: 'case', bodies, words };
  for (scanner.skipLineBreaks(); ; scanner.skipLineBreaks()) {
    if (scanner.skip(';')) continue;
    const pattern = readOperand(scanner) ?? readBareWord(scanner);
    if (pattern.length === 0) break;
    words.push(wordOf(pattern));
    bodies.push(readBlock(scanner));
  }
  scanner.expect('}');
  return { type: 'case', bodies, words };
}

function readTry(scanner: PowerShellScanner): Construct {
  const bodies = [readBlock(scanner)];
  while (scanner.takeAfterLineBreaks(HANDLER)) bodies.push(readHandler(scanner));
  return { type: 'try', bodies, words: [] };
}

/** A block, perhaps after the types of error that it is for. */
function readHandler(scanner: PowerShellScanner): Script {
  while (scanner.takeAfterLineBreaks(/[[,]/y)) {
    if (scanner.peek(-1) === '[') readList(scanner, ']');
  }
  return readBlock(scanner);
}

function readFunction(scanner: PowerShellScanner): Construct {
  scanner.skipBlanks();
  const name = wordOf(readBareWord(scanner));
  const parameters = scanner.takeAfterLineBreaks(/\(/y) ? readList(scanner, ')') : [];
  return { type: 'function', bodies: [readBlock(scanner)], words: [name, ...parameters] };
}

function readCondition(scanner: PowerShellScanner): Script {
  return opens(scanner, '(') ? scanner.state.readBody(scanner, ')') : [];
}

function readBlock(scanner: PowerShellScanner): Script {
  return opens(scanner, '{') ? scanner.state.readBody(scanner, '}') : [];
}

function opens(scanner: PowerShellScanner, bracket: '(' | '{'): boolean {
  scanner.skipLineBreaks();
  const found = scanner.skip(bracket);
  if (!found) scanner.complain(`an opening ${bracket} is missing`);
  return found;
}
