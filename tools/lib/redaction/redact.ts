import { isObject } from '../json/json.ts';
import { printable } from '../text/printable.ts';
import { NAMED_VALUE_RULE } from './named-values.ts';
import { screened } from './screen.ts';
import { SHAPE_RULES } from './shapes.ts';

const MAX_ROUNDS = 8;
const ESCAPE = '\u001b';

let applyRules: ((text: string) => string) | undefined;

/** Replaces secrets with named markers such as `[REDACTED:github-token]`. Redacting twice changes nothing more. */
export function redact(text: string): string {
  const redacted = redactAsWritten(text);
  if (!text.includes(ESCAPE)) return redacted;
  // Colour codes can stand inside a secret or behind its name, and printing takes them out. Such text loses them.
  const shown = printable(text);
  const shownRedacted = redactAsWritten(shown);
  return shownRedacted === shown || shownRedacted === printable(redacted) ? redacted : shownRedacted;
}

function redactAsWritten(text: string): string {
  applyRules ??= screened([...SHAPE_RULES, NAMED_VALUE_RULE]);
  // A marker can lay bare the edge of a secret that was glued to the one it replaced.
  let redacted = text;
  for (let round = 0, before = ''; redacted !== before && round < MAX_ROUNDS; round++) {
    before = redacted;
    redacted = applyRules(before);
  }
  return redacted;
}

/** A copy of plain JSON data with every string redacted. */
export function redactStrings<T>(value: T): T {
  if (typeof value === 'string') return redact(value) as T;
  if (Array.isArray(value)) return value.map(redactStrings) as T;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, redactStrings(field)])) as T;
}

/** Files such as `.env`, `.env.local`, `prod.env`, `.npmrc` and keys, whose content is skipped whole. */
export function isSecretFile(file: string): boolean {
  const name = file.slice(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1).toLowerCase();
  if (/\.(?:[cm]?[jt]sx?|md)$/.test(name)) return false;
  return /^\.env(?:$|[._-]|rc$)|\.(?:env|pem|key|p12|pfx|token)$|^\.(?:npmrc|netrc|pypirc|pgpass|dev\.vars)$|^id_(?:rsa|dsa|ecdsa|ed25519)$/.test(
    name,
  );
}
