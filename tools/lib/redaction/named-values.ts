import { isPlaceholder, marker } from './marker.ts';
import type { Rule } from './screen.ts';

/** The last word of a name that may hold a secret, and what gives it a value: `=`, `:`, `=>`, `:=`, ` is `, a space. */
const NAME_ENDING =
  /(key|token|secret|pass(?:word|wd|phrase)?|pwd|credentials?|key_base)(\\*["'`]?\]?(?:: ?(?:str|string|String))?[ \t]{0,20}(?::=|=>|=(?!=)|:(?!:))[ \t]{0,20}| is:? | )/gi;
const QUOTED = /(\\*["'`])((?:(?!\1)(?:\\.|[^\n\\])){0,4000})\1/y;
const BARE = /(\\*["'`])?([^\s"'`\\,;&)}\]]{1,4000})(.?)(.?)/y;

const SURELY_SECRET =
  /(?:pass(?:word|wd|phrase)|secret|(?:api|access|auth|secret|private|signing|encryption|license|master|account)[_.-]?key(?:_base)?|(?:_|api-?|access-?|auth-?|refresh-?|private-?|^--)token)$/i;
const ENVIRONMENT_NAME = /^[A-Z0-9_]*_(?:KEY|TOKEN|PASS|PWD|CREDENTIALS?)$/;
const PERHAPS_SECRET = /(?:token|[_-]key|credentials?|(?:^|[_.-])(?:pass|pwd))$/i;

const PATH = /^(?:~|\.{1,2}|[A-Za-z]:|\/(?:home|Users|root|etc|tmp|var|run|opt|usr|mnt|srv|app))(?:[\\/]|$)/;
const KEYWORD =
  /^(?:null|nil|none|undefined|true|false|yes|no|str|string|number|int|bool|boolean|bytes|any|unknown|required|optional|await|new|yield|async|function|typeof|lambda|[|>][+-]?)[?.:]?$/i;
/** `password`, `newPassword`, `user_token` or `API_KEY`, but not `supersecret`. */
const SECRETS_VARIABLE = /^[A-Z]+_[A-Z_]+$|(?:^|_)(?:token|secret|key|password)$|(?:Token|Secret|Key|Password)$/;
const EXPRESSION =
  /^(?:[[{(!&*]|[A-Za-z_$@][\w$]*(?:(?:\??\.|::|->)#?[A-Za-z_$][\w$]*)*(?:[([<]|!?$(?<=[.:>#][A-Za-z_$][\w$]*!?)))/;

/** Redacts the literal in `API_KEY=…`, `"password": "…"` or `--token …`, and leaves code like `token = next()` alone. */
export const NAMED_VALUE_RULE: Rule = { clues: ['key', 'ken', 'ecr', 'pas', 'pwd', 'tia'], apply: redactNamedValues };

function redactNamedValues(text: string): string {
  let redacted = '';
  let copiedTo = 0;
  for (const { 0: whole, 1: ending = '', 2: link = '', index } of text.matchAll(NAME_ENDING)) {
    if (index < copiedTo) continue;
    const name = nameBefore(text, index) + ending;
    const literal = findSecretLiteral(name, link, text, index + whole.length);
    if (!literal) continue;
    redacted += text.slice(copiedTo, literal.start) + marker(/pass|pwd/i.test(ending) ? 'password' : 'secret');
    copiedTo = literal.end;
  }
  return redacted + text.slice(copiedTo);
}

function nameBefore(text: string, end: number): string {
  let start = end;
  while (start > 0 && end - start < 80 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  // In JSON text the `n` of an escaped newline would pass for the name's first letter.
  return text.slice(text[start - 1] === '\\' ? start + 1 : start, end);
}

interface Span {
  readonly start: number;
  readonly end: number;
}

function findSecretLiteral(name: string, link: string, text: string, at: number): Span | undefined {
  if (link === ' ' && !name.startsWith('--')) return undefined;
  const surelySecret = SURELY_SECRET.test(name) || ENVIRONMENT_NAME.test(name);
  if (!surelySecret && !PERHAPS_SECRET.test(name)) return undefined;

  const quoted = matchAt(QUOTED, text, at);
  const [, quote = '', value = '', next = '', afterNext = ''] = quoted ?? matchAt(BARE, text, at) ?? [];
  if (value === '' || isPlaceholder(value) || PATH.test(value)) return undefined;

  let isSecret: boolean;
  if (!surelySecret) isSecret = looksRandom(value) && (quoted !== null || !EXPRESSION.test(value));
  else if (quoted) isSecret = !isProse(value);
  else if (link.startsWith(' is')) isSecret = looksLikeAPassword(value);
  else isSecret = isBareLiteral({ name, link, value, following: next + afterNext });
  return isSecret ? { start: at + quote.length, end: at + quote.length + value.length } : undefined;
}

interface BareValue {
  readonly name: string;
  readonly link: string;
  readonly value: string;
  /** The next two characters on the line. */
  readonly following: string;
}

function isBareLiteral({ name, link, value, following }: BareValue): boolean {
  if (KEYWORD.test(value) || value.startsWith('-')) return false;
  const isShellAssignment = link === '=' && !/[a-z]/.test(name);
  if (isShellAssignment) return !/^[\w.]+[([]|^process\.env/.test(value);
  if (EXPRESSION.test(value)) return false;
  if (!/^[A-Za-z_$][\w$]*[.:!?]?$/.test(value) || looksLikeAPassword(value)) return true;
  // One plain word: a variable or a type in code, the start of a sentence in prose, the value in a settings file.
  const endsAnArgument = /^[,;)}\]]/.test(following);
  if (link === '=' || link === ' ')
    return !(endsAnArgument && (value.length <= 3 || /token|secret|key|pass|pwd/i.test(value)));
  return !endsAnArgument && !/^ \S/.test(following) && !SECRETS_VARIABLE.test(value);
}

/** A label or a message, as in `password: "Enter your password"`. */
function isProse(value: string): boolean {
  return /\s/.test(value) && /password|token|secret|key/i.test(value);
}

function looksLikeAPassword(value: string): boolean {
  return value.length >= 6 && /\d|[!@#$%^*+]./.test(value) && /[A-Za-z]/.test(value);
}

function looksRandom(value: string): boolean {
  return value.length >= 12 && /^[\w.+/=~-]+$/.test(value) && /\d.*\d/.test(value) && /[A-Za-z]/.test(value);
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
