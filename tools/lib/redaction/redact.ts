import { isObject } from '../json/json.ts';
import { sha256 } from '../seal/sha256.ts';
import { printable } from '../text/printable.ts';
import { findSecrets } from './find.ts';
import { ownRulesInForce } from './in-force.ts';
import { marker } from './marker.ts';
import { type OwnRules, withoutPatterns } from './own-rules.ts';
import type { Secret } from './rule.ts';

const MAX_ROUNDS = 8;
const ESCAPE = '\u001b';
const FIELD_NAME = /^[a-z][A-Za-z]*$/;
/** Fields that programs compare or look things up by. A user's pattern that happened to match one would break them. */
const HANDLES = ['id', 'callId', 'type', 'kind', 'class', 'status', 'ending', 'ts', 'sha256'];
const ID_HASH_LENGTH = 8;

/** Replaces secrets with named markers such as `[REDACTED:github-token]`. Redacting twice changes nothing more. */
export function redact(text: string): string {
  return redactUnder(ownRulesInForce(), text);
}

/** Redacts lines as the text that they are, since a value may stand below its name. Each line stays one line. */
export function redactLines(lines: readonly string[]): string[] {
  const text = lines.join('\n');
  const onEachLine = ({ start, end, kind }: Secret): string => text.slice(start, end).replace(/[^\n]+/g, marker(kind));
  const marked = replaced(text, secretsIn(text), onEachLine).split('\n');
  return lines.map((line, index) =>
    marked[index] === line && !line.includes(ESCAPE) ? line : redact(marked[index] ?? ''),
  );
}

/** Two ids stay two, even where both are secrets. The user's patterns are not applied. */
export function redactId(id: string): string {
  const redacted = redactUnder(withoutPatterns(ownRulesInForce()), id);
  return redacted === id ? id : `${redacted}-${sha256(id).slice(0, ID_HASH_LENGTH)}`;
}

/**
 * A copy of plain JSON data with every string redacted, and every key that is no field's name. `handles` names more
 * fields to which the user's patterns are not applied.
 */
export function redactStrings<T>(data: T, handles: readonly string[] = []): T {
  const copy = (value: unknown, own: OwnRules | undefined): unknown => {
    if (typeof value === 'string') return redactUnder(own, value);
    if (Array.isArray(value)) return value.map((item) => copy(item, own));
    if (!isObject(value)) return value;
    const entries = Object.entries(value).map(([key, field]) => {
      if (HANDLES.includes(key) || handles.includes(key)) return [key, copy(field, withoutPatterns(own))];
      return [FIELD_NAME.test(key) ? key : redactUnder(own, key), copy(field, own)];
    });
    return Object.fromEntries(entries);
  };
  return copy(data, ownRulesInForce()) as T;
}

/** By the built-in rules and the user's own. */
export function secretsIn(text: string): Secret[] {
  return findSecrets(text, ownRulesInForce());
}

function redactUnder(own: OwnRules | undefined, text: string): string {
  const redacted = redactAsWritten(own, text);
  if (!text.includes(ESCAPE)) return redacted;
  // Colour codes can stand inside a secret or behind its name, and printing takes them out. Such text loses them.
  const shown = printable(text);
  const shownRedacted = redactAsWritten(own, shown);
  return shownRedacted === shown || shownRedacted === printable(redacted) ? redacted : shownRedacted;
}

function redactAsWritten(own: OwnRules | undefined, text: string): string {
  let redacted = text;
  // Replacing one secret can reveal the start of another that was joined to it, so the search is repeated.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const secrets = findSecrets(redacted, own);
    if (secrets.length === 0) break;
    redacted = replaced(redacted, secrets, ({ kind }) => marker(kind));
  }
  return redacted;
}

function replaced(text: string, secrets: readonly Secret[], replacement: (secret: Secret) => string): string {
  let result = '';
  let copiedTo = 0;
  for (const secret of secrets) {
    result += text.slice(copiedTo, secret.start) + replacement(secret);
    copiedTo = secret.end;
  }
  return result + text.slice(copiedTo);
}
