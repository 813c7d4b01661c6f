import { KitError, messageOf } from '../errors/errors.ts';
import { sha256 } from '../seal/sha256.ts';
import { AROUND_MARKERS } from './marker.ts';
import type { Secret } from './rule.ts';

/** The `redaction` key of the user's config. */
export interface RedactionSettings {
  readonly patterns?: readonly string[];
  readonly exceptions?: readonly string[];
}

export interface OwnRules {
  /** Differs where the rules do. It is short, because a pattern may spell out a secret. */
  readonly fingerprint: string;
  readonly patterns: readonly RegExp[];
  readonly exceptions: readonly RegExp[];
}

/** As other secret scanners write it. JavaScript has no such flag inside a pattern. */
const IGNORE_CASE = '(?i)';
const FINGERPRINT_LENGTH = 8;
const ATOM = String.raw`(?:\\.|\[(?:\\.|[^\]\\])*\]|[^\\()[\]|+*?])`;
/** `(a+)+` or `(\w+\s?)*`, which can split a text in more ways than could ever be tried. */
const REPEATED_REPETITION = String.raw`(?<!\\)\((?:\?:)?(?:${ATOM}[?*])*${ATOM}(?:[+*]|\{\d+,\})(?:${ATOM}[?*])*\)(?:[+*]|\{\d+,\})`;

/** `undefined` where there are none. Throws `bad_config`, naming `origin` and the key, for one that cannot be used. */
export function compileOwnRules(settings: RedactionSettings, origin: string): OwnRules | undefined {
  const compileAll = (key: keyof RedactionSettings): RegExp[] =>
    (settings[key] ?? []).map((written, index) => compile(written, `${origin}: "redaction.${key}[${index}]"`));
  const patterns = compileAll('patterns');
  const exceptions = compileAll('exceptions').map(({ source, ignoreCase }) =>
    RegExp(`^(?:${source})$`, ignoreCase ? 'i' : ''),
  );
  if (patterns.length + exceptions.length === 0) return undefined;
  const described = JSON.stringify([patterns.map(String), exceptions.map(String)]);
  return { fingerprint: sha256(described).slice(0, FINGERPRINT_LENGTH), patterns, exceptions };
}

/** What the patterns match. In a tool's arguments, which are JSON, `\n` and `\t` count as the breaks that they stand for. */
export function ownSecretsIn(text: string, { patterns }: OwnRules): Secret[] {
  if (patterns.length === 0) return [];
  const views = new Set([text, text.replaceAll('\\n', '\n\n').replaceAll('\\t', '\t\t')]);
  return [...views].flatMap((view) => patterns.flatMap((pattern) => matchesOf(pattern, view)));
}

export function withoutPatterns(own: OwnRules | undefined): OwnRules | undefined {
  return own && { ...own, patterns: [] };
}

function compile(written: string, place: string): RegExp {
  const ignoresCase = written.startsWith(IGNORE_CASE);
  let pattern: RegExp;
  try {
    pattern = new RegExp(written.slice(ignoresCase ? IGNORE_CASE.length : 0), ignoresCase ? 'gim' : 'gm');
  } catch (error) {
    // The engine's message quotes the pattern, which may be a secret itself.
    throw new KitError('bad_config', `${place} is not a regular expression: ${messageOf(error).split(': ').at(-1)}.`);
  }
  if (pattern.test('')) throw new KitError('bad_config', `${place} matches the empty text. It must match a secret.`);
  if (new RegExp(REPEATED_REPETITION).test(pattern.source)) {
    const cure = 'Repeat once, as in [a-z]+ for ([a-z]+)+.';
    throw new KitError('bad_config', `${place} repeats a repetition, which can take hours on one line. ${cure}`);
  }
  return pattern;
}

/** Looks only between the markers, so that redacting twice changes nothing more. */
function matchesOf(pattern: RegExp, text: string): Secret[] {
  const secrets: Secret[] = [];
  let offset = 0;
  for (const [position, piece] of text.split(AROUND_MARKERS).entries()) {
    for (const { 0: match, index } of position % 2 === 0 ? piece.matchAll(pattern) : []) {
      if (match !== '') secrets.push({ start: offset + index, end: offset + index + match.length, kind: 'custom' });
    }
    offset += piece.length;
  }
  return secrets;
}
