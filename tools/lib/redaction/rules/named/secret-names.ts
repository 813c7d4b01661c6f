// How sure a name makes it that its value is a secret.
import { endOf, matchAt } from '../../rule.ts';

/**
 * `surely`: any literal value is a secret. `perhaps`: only one that looks like a secret. `seldom`: only a long code.
 */
export type Secrecy = 'surely' | 'perhaps' | 'seldom';

export interface Name {
  /** Up to the end of the telling word. It may be two words of prose, such as `API key`. */
  readonly head: string;
  /** What follows that word, unless it only tells one copy from another. */
  readonly tail: string;
  readonly start: number;
  readonly end: number;
}

/** Rules are tried only where a clue starts. `pw` and `pat` count only where the name ends, or its next word starts. */
export const NAME_CLUES: readonly string[] = [
  ...'key token secret pass pwd psk cred auth salt mnemonic identified'.split(' '),
  ...[...'=:_.0'].flatMap((next) => [`pw${next}`, `pat${next}`]),
];
const TELLING_WORD = [
  'key|token|secret|pass(?:wor[dt]|wd|phrase|code)?|pwd|pw(?=[\\t -/:-@[-`：\\d])|psk|cred(?:ential)?|auth',
  'pat(?![a-z])|salt|mnemonic|identified(?: with \\w{1,40})? by',
].join('|');
const FROM_TELLING_WORD = new RegExp(String.raw`(${TELLING_WORD})((?:\w|[.-](?=\w)){0,60})`, 'iy');
const PLURAL = /^(?:s(?![a-z])|S(?![A-Za-z]))/;
const WORD_OF_PROSE = /\b(?:api|access|auth|secret|private|license|cache|public) $/i;
const MAX_HEAD_LENGTH = 80;

/** As in `API_KEY_2`, `client-key-data` and `SECRET_KEY_BASE`. */
const COPY =
  /^(?:[_.-]?(?:\d\d?|prod(?:uction)?|dev|staging|test|live|local|old|new|value|data|string|plain|confirm(?:ation)?|b(?:ase)?(?:64)?))+$/i;
/** Words after which a name is about a secret, and holds none. */
const ABOUT = new Set(
  `id ids name names file files filename path dir folder url uri endpoint host domain port user username email type kind
  length len size bits count limit min max ttl age timeout expiry expires expiration at time date header prefix suffix
  field param label hint placeholder prompt message text title description error pattern regex format policy mode method
  strategy provider scheme algorithm alg hash hasher digest sha fingerprint checksum version arn ref env var source store
  backend manager enabled required reset cache usage issuer audience scope scopes region command cmd stdin fd index
  status state strength input rules authentication encryption encoding location alias go js ts tsx py rb rs md json yaml yml txt sh`.split(
    /\s+/,
  ),
);

/** The first that fits decides. */
const HEADS: readonly (readonly [RegExp, Secrecy | undefined])[] = [
  [/(?:cache|idempotency|public|publishable)[_ -]?keys?$|(?:by|com|sur)pass$/i, undefined],
  // The shell's own variables.
  [/^(?:OLD)?PWD$/, undefined],
  // A test runner's verdict.
  [/^PASS$/, 'seldom'],
  // A parser's or a pager's tokens, a table's keys, and flags about a secret.
  [/(?:^|[_.-])(?:next|prev|last|first|current|page|max|per|pad|eos|bos|unk|sep|mask)_token$/i, 'seldom'],
  [/(?:^|[_.-])(?:(?:primary|foreign|sort|partition|storage|query)_key|(?:has|is|show)_?password)$/i, 'seldom'],
  [/(?:pass(?:wor[dt]|wd|phrase|code)|secret|(?:_|(?:api|access|auth|refresh|private)[ -]?|^--)token)$/i, 'surely'],
  [/(?:api|access|auth|secret|private|signing|encryption|license|master|account|shared)[_. -]?key$/i, 'surely'],
  [/^[A-Z0-9_]*_(?:KEY|TOKEN|PASS|PWD?|PSK|PAT|CRED(?:ENTIAL)?S?)$|^(?:[A-Z0-9_]*_)?MNEMONIC$/, 'surely'],
  [/(?:\w[_.]pwd?|(?:db|sql|redis|smtp|mail|ftp|ssh|ldap|proxy|admin|root|user|sudo|become)[_.]pass)$/i, 'surely'],
  [/^--?(?:[\w-]*-)?(?:pw|pwd|(?:store|key)?pass)$|^-[\w-]*-token$|^psk$|^identified /i, 'surely'],
  [/(?:token|secret|password|[_-]key|cred(?:ential)?|(?:^|[_.-])(?:pass|pwd?|psk|auth|pat|salt))s?$/i, 'perhaps'],
  [/[a-z](?:Pass|Pwd?)$|[A-Z](?:PASS|PWD?)$|[Aa]piKeys$/, 'perhaps'],
  [/(?:^|[ .])key$|[a-z]Key$/i, 'seldom'],
];

/** The name around the telling word that starts here, if that is a whole word of it. */
export function nameAt(text: string, at: number): Name | undefined {
  const match = matchAt(FROM_TELLING_WORD, text, at);
  if (!match) return undefined;
  const [whole, singular = '', following = ''] = match;
  const length = singular.length + (PLURAL.test(following) ? 1 : 0);
  const [word, rest] = [whole.slice(0, length), whole.slice(length)];
  if (/^[a-z]/.test(rest) || (/^[A-Z]/.test(rest) && /[A-Z]$/.test(word))) return undefined;
  const start = startOfName(text, at);
  return { head: text.slice(start, at) + word, tail: COPY.test(rest) ? '' : rest, start, end: endOf(match) };
}

export function secrecyOf({ head, tail }: Name): Secrecy | undefined {
  const secrecy = HEADS.find(([pattern]) => pattern.test(head))?.[1];
  if (tail === '' || !secrecy) return secrecy;
  if (tail.split(/[_.-]|(?<=[a-z])(?=[A-Z])/).some((word) => ABOUT.has(word.toLowerCase()))) return undefined;
  if (tail.startsWith('_') && /password$|api_?key$/.test(head)) return secrecy;
  if (!isVariable(head + tail)) return secrecy === 'surely' ? 'perhaps' : 'seldom';
  return /PASSW|SECRET|(?:API|ACCESS|AUTH)_?(?:KEY|TOKEN)/.test(head) ? secrecy : 'perhaps';
}

/** In capitals, as in the environment. */
export function isVariable(name: string): boolean {
  return !/[a-z]/.test(name);
}

export function isPassword(name: string): boolean {
  return /pass|pw|^identified/i.test(name);
}

function startOfName(text: string, wordAt: number): number {
  if (text[wordAt - 1] === ' ') {
    return wordAt - (WORD_OF_PROSE.exec(text.slice(Math.max(0, wordAt - 9), wordAt))?.[0].length ?? 0);
  }
  let start = wordAt;
  while (start > 0 && wordAt - start < MAX_HEAD_LENGTH && /[\w.-]/.test(text.charAt(start - 1))) start--;
  // In JSON text the `n` of an escaped newline would pass for the name's first letter.
  return text[start - 1] === '\\' && start < wordAt ? start + 1 : start;
}
