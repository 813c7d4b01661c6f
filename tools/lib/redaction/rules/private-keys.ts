import { endOf, matchAt, NONE, type Rule } from '../rule.ts';

const DASHES = '-----';
const OPENING = /(?<=-----)BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/y;
const CLOSING = /^-----END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/;
/** What a key that was cut short consists of: long runs of base64 on lines that may be numbered, quoted or escaped. */
const UNCLOSED_BODY = /^(?:(?:\\[rn]|[^A-Za-z]){0,40}?[A-Za-z0-9+/=]{16,}){1,400}/;
const MAX_LENGTH = 20_000;

export const PRIVATE_KEY_RULE: Rule = {
  clues: ['BEGIN'],
  find(text, at) {
    const opening = matchAt(OPENING, text, at);
    if (!opening) return NONE;
    const bodyStart = endOf(opening);
    const length = lengthOfRest(text.slice(bodyStart, bodyStart + MAX_LENGTH));
    return length === 0 ? NONE : [{ start: at - DASHES.length, end: bodyStart + length, kind: 'private-key' }];
  },
};

function lengthOfRest(afterOpening: string): number {
  const nextDashes = afterOpening.search(/-----(?:BEGIN|END) /);
  const closing = nextDashes < 0 ? undefined : CLOSING.exec(afterOpening.slice(nextDashes))?.[0];
  return closing ? nextDashes + closing.length : (UNCLOSED_BODY.exec(afterOpening)?.[0].length ?? 0);
}
