import { startsKindOfMarker } from '../marker.ts';
import { matchAt, NONE, type Rule } from '../rule.ts';
import { isPlaceholder } from './placeholders.ts';

export interface Form {
  readonly kind: string;
  readonly clues: readonly string[];
  /** Matches from a clue on. Its first group is the secret, and may lie behind the clue. */
  readonly pattern: string;
  /** Values that have the form, and are no secret all the same. */
  readonly unless?: RegExp;
}

/** The rule for a secret that one pattern describes, in any letter case. */
export function patternRule({ kind, clues, pattern, unless }: Form): Rule {
  let sticky: RegExp | undefined;
  return {
    clues,
    find(text, at) {
      sticky ??= new RegExp(pattern, 'diy');
      const place = matchAt(sticky, text, at)?.indices?.[1];
      if (!place) return NONE;
      const [start, end] = place;
      const value = text.slice(start, end);
      const isNoSecret = startsKindOfMarker(text, start) || isPlaceholder(value) || unless?.test(value);
      return isNoSecret ? NONE : [{ start, end, kind }];
    },
  };
}
