import path from 'node:path';
import { homeFolder, type Surroundings } from '../../lib/places/user-folders.ts';
import { itemsOf } from '../../lib/shell/powershell/parameters.ts';
import type { Word, WordPart } from '../../lib/shell/syntax.ts';
import { wordOf } from '../../lib/shell/words.ts';

/** Stands for text that only running the command would tell. */
export const UNKNOWN = '\ufffc';

const MAX_ALTERNATIVES = 64;
const MAX_VALUE_LENGTH = 1 << 16;
const SECRET_NAME = /key|token|secret|pass|pwd|auth|credential/i;
const PLAIN_WORDS = /^[\w ./+-]{0,15}$/;
const MKTEMP = /^mktemp((?: -[dqt]+)*)(?: ([\w/][\w./-]*))?$/;
/** What a version manager prints for `eval` only sets variables and defines functions. */
const SHELL_SETUP =
  /^(?:\S*\/)?(?:\w+env|conda|(?:micro)?mamba|fnm|mise|brew|opam|poetry|pdm|pixi|devbox|minikube|ssh-agent)(?: (?:(?:virtualenv-)?init|activate|hook|export|shell[\w.-]*|(?:docker-|v)?env|-s)(?: [\w .=-]*)?)?(?: 2> ?\/dev\/null)?$/;
const COMMA: WordPart = { type: 'literal', text: ',', quoted: false };
const ALTERNATIVES = /\{([^{},]*,[^{}]*)\}/;

/** What the shell would know at one point of a script. */
export interface Scope {
  /** It starts with `UNKNOWN` after a `cd` that could not be followed. */
  cwd: string;
  readonly variables: Map<string, string>;
  readonly surroundings: Surroundings;
  /** What the few substitutions that everyday commands build paths from would print. */
  readonly project: string;
  readonly temporaryFolder: string;
}

export function subshell(scope: Scope): Scope {
  return { ...scope, variables: new Map(scope.variables) };
}

/** The arguments that a word becomes. Patterns are left standing, as unquoted text. */
export function expandWord(word: Word, scope: Scope): Word[] {
  const isPattern = word.parts.some((part) => !part.quoted && part.type === 'literal' && /[*?[{]/.test(part.text));
  const splits = word.parts.some((part) => !part.quoted && part.type === 'variable') || word.text === '$@';
  const fields = splits ? splitFields(word, scope) : [expandText(word, scope)];
  return (isPattern ? fields.flatMap(expandBraces) : fields).map((text) => ({
    text,
    parts: [{ type: 'literal', text, quoted: !isPattern && !splits }],
  }));
}

/** As `expandWord`, but a cmdlet's parameters and the commas of its lists stay what they are. */
export function expandCmdletWord(word: Word, scope: Scope): Word {
  if (word.text.startsWith('-') && word.parts.length === 1) return word;
  const items = itemsOf(word).map((item): WordPart => {
    const text = expandText(item, scope);
    // The cmdlet expands wildcards itself, quoted or not.
    return { type: 'literal', text, quoted: !text.includes('*') && !item.text.startsWith('-') };
  });
  return wordOf(items.flatMap((item, index) => (index === 0 ? [item] : [COMMA, item])));
}

/** The word as one text, as in an assignment or a heredoc. */
export function expandText({ parts }: Word, scope: Scope): string {
  return parts.map((part, index) => expandPart(part, index === 0, scope)).join('');
}

function splitFields({ parts }: Word, scope: Scope): string[] {
  const marked = parts.map((part, index) => {
    const text = expandPart(part, index === 0, scope);
    return part.type === 'variable' && (!part.quoted || part.name === '@') ? text.replace(/\s+/g, '\0') : text;
  });
  return marked.join('').split('\0').filter(Boolean);
}

function expandPart(part: WordPart, isFirst: boolean, scope: Scope): string {
  if (part.type === 'computed') return knownOutput(part.text, scope) ?? UNKNOWN;
  if (part.type === 'literal') return isFirst && !part.quoted ? expandTilde(part.text, scope) : part.text;
  const value = part.name === 'PWD' ? scope.cwd : (scope.variables.get(part.name) ?? inherited(part.name, scope));
  if (!value && part.fallback) return expandText(part.fallback, scope);
  return value !== undefined && value.length <= MAX_VALUE_LENGTH ? value : UNKNOWN;
}

/** Expanded words are quoted back to the agent, so a value that may be a secret is left unknown. */
function inherited(name: string, { surroundings }: Scope): string | undefined {
  const value = name === 'HOME' || name === 'USERPROFILE' ? homeFolder(surroundings) : surroundings.env[name];
  if (typeof value !== 'string') return undefined;
  const isHarmless = path.isAbsolute(value) || PLAIN_WORDS.test(value);
  return isHarmless && !SECRET_NAME.test(name) ? value : UNKNOWN;
}

function expandTilde(text: string, { surroundings }: Scope): string {
  if (!text.startsWith('~')) return text;
  const home = homeFolder(surroundings);
  return text.replace(/^~([\w.-]*)(?=\/|$)/, (_, user: string) =>
    user === '' || user === surroundings.env.USER ? home : path.join(path.dirname(home), user),
  );
}

function knownOutput(substitution: string, scope: Scope): string | undefined {
  const command = substitution.slice(substitution.startsWith('`') ? 1 : 2, -1).trim();
  if (command === 'pwd') return scope.cwd;
  if (command === 'git rev-parse --show-toplevel') return scope.project;
  if (SHELL_SETUP.test(command)) return ':';
  const [isMktemp, options = '', template] = MKTEMP.exec(command) ?? [];
  if (template !== undefined && !options.includes('t')) return template;
  if (isMktemp) return path.join(scope.temporaryFolder, template ?? 'tmp.XXXXXX');
  return /^(?:which|command -v) ([\w.-]+)$/.exec(command)?.[1];
}

function expandBraces(text: string): string[] {
  const expanded: string[] = [];
  const pending = [text];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const found = ALTERNATIVES.exec(next);
    if (!found) {
      expanded.push(next);
    } else if (expanded.length + pending.length >= MAX_ALTERNATIVES) {
      expanded.push(next.slice(0, found.index) + UNKNOWN);
    } else {
      const [before, after] = [next.slice(0, found.index), next.slice(found.index + found[0].length)];
      for (const choice of (found[1] ?? '').split(',').reverse()) pending.push(before + choice + after);
    }
  }
  return expanded;
}
