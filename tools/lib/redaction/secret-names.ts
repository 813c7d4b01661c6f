// How sure a name makes it that its value is a secret.

/** `surely`: any literal is one. `perhaps`: one that looks the part. `seldom`: only a long code. */
export type Secrecy = 'surely' | 'perhaps' | 'seldom';

/** The last word of a name that may hold a secret. */
export const LAST_WORD = 'key(?:_base)?|token|secret|pass(?:wor[dt]|wd|phrase)?|pwd|credentials?|auth';
/** Tells one copy of a secret from another, as in `API_KEY_2`. */
export const QUALIFIER = String.raw`_(?:\d\d?|prod(?:uction)?|dev|staging|test|live|local|old|new|value|b(?:ase)?64)`;

/** The first that fits decides. */
const NAMES: readonly (readonly [RegExp, Secrecy | undefined])[] = [
  [/(?:^|[_. -])(?:cache|idempotency|public)[_ -]key$/i, undefined],
  // A test runner's verdict.
  [/^PASS$/, 'seldom'],
  // A parser's or a pager's tokens, a table's keys, and flags about a secret.
  [/(?:^|[_.-])(?:next|prev|last|first|current|page|max|pad|eos|bos|unk|sep|mask)_token$/i, 'seldom'],
  [/(?:^|[_.-])(?:(?:primary|foreign|sort|partition|storage|query)_key|(?:has|is|show)_?password)$/i, 'seldom'],
  [/(?:pass(?:wor[dt]|wd|phrase)|secret|(?:_|(?:api|access|auth|refresh|private)[ -]?|^--)token)$/i, 'surely'],
  [/(?:api|access|auth|secret|private|signing|encryption|license|master|account)[_. -]?key(?:_base)?$/i, 'surely'],
  [/^[A-Z0-9_]*_(?:KEY|TOKEN|PASS|PWD|CREDENTIALS?)$/, 'surely'],
  [/(?:token|[_-]key|credentials?|(?:^|[_.-])(?:pass|pwd|auth))$/i, 'perhaps'],
  [/(?:^|[ .])key$/i, 'seldom'],
];

/** `name` may be two words of prose, such as `API key`. */
export function secrecyOf(name: string): Secrecy | undefined {
  return NAMES.find(([pattern]) => pattern.test(name))?.[1];
}
