import { type OwnRules, ownSecretsIn } from './own-rules.ts';
import type { Rule, Secret } from './rule.ts';
import { ADDRESS_RULES } from './rules/addresses.ts';
import { CREDENTIAL_FILE_RULES } from './rules/credential-files.ts';
import { HEADER_RULES } from './rules/headers.ts';
import { NAMED_VALUE_RULE } from './rules/named/named-values.ts';
import { PRIVATE_KEY_RULE } from './rules/private-keys.ts';
import { PROGRAM_RULES } from './rules/programs.ts';
import { TOKEN_RULES } from './rules/tokens.ts';
import { type Screen, screenFor } from './screen.ts';

export const RULES: readonly Rule[] = [
  NAMED_VALUE_RULE,
  PRIVATE_KEY_RULE,
  ...TOKEN_RULES,
  ...ADDRESS_RULES,
  ...HEADER_RULES,
  ...CREDENTIAL_FILE_RULES,
  ...PROGRAM_RULES,
];

let quickScreen: Screen | undefined;

/** The secrets in a text, in order and apart from each other. */
export function findSecrets(text: string, own: OwnRules | undefined): Secret[] {
  quickScreen ??= screenFor(RULES);
  const found = findByRules(text, quickScreen);
  if (!own) return merged(found);
  const isExcepted = ({ start, end }: Secret): boolean =>
    own.exceptions.some((one) => one.test(text.slice(start, end)));
  return merged([...found, ...ownSecretsIn(text, own)].filter((secret) => !isExcepted(secret)));
}

export function findByRules(text: string, screen: Screen): Secret[] {
  const found: Secret[] = [];
  let lastFound: Map<Rule, Secret> | undefined;
  screen(text, (rule, at) => {
    // A long secret is not read again from each clue inside it.
    const last = lastFound?.get(rule);
    if (last && last.start <= at && at < last.end) return;
    for (const secret of rule.find(text, at)) {
      found.push(secret);
      lastFound ??= new Map();
      lastFound.set(rule, secret);
    }
  });
  return found;
}

/**
 * Joins secrets that overlap. Of two with one start, the later found gives the kind: a token's shape says more than the
 * name before it.
 */
function merged(found: Secret[]): Secret[] {
  const apart: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (!last || last.end <= secret.start) apart.push(secret);
    else {
      const { kind } = last.start === secret.start ? secret : last;
      apart[apart.length - 1] = { start: last.start, end: Math.max(last.end, secret.end), kind };
    }
  }
  return apart;
}
