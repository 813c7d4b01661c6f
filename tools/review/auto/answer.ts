import { KitError } from '../../lib/errors/errors.ts';
import { asString, isObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { escapeRawBreaks } from '../../lib/json/raw-breaks.ts';
import { conform, loadSchema } from '../../lib/json/schema.ts';
import type { CriterionEvidence } from '../model/criteria.ts';
import { readFindings } from '../reviewer/finding-input.ts';
import { failReview, passReview } from '../reviewer/verdict.ts';
import type { StoredReview } from '../store/read.ts';
import type { Acting } from '../store/write.ts';

const ORIGIN = 'The verdict';
/** Bounds the search through an answer that is mostly something else. */
const MAX_STARTS_TRIED = 200;

interface WrittenVerdict {
  readonly verdict: 'pass' | 'fail';
  readonly notes?: string | null;
  readonly criteriaVerified?: readonly CriterionEvidence[] | null;
  readonly findings?: unknown;
  readonly reopen?: readonly string[] | null;
}

interface Embedded {
  readonly object: JsonObject;
  /** It opens a line or ends the answer, which a line quoted from a diff does not. */
  readonly standsAlone: boolean;
}

/** Records a reviewer's written answer through the rules of `pass` and `fail`. Throws where they refuse it. */
export function submitAnswer(acting: Acting, round: number, answer: string): StoredReview {
  const written = conform<WrittenVerdict>(verdictIn(answer), loadSchema('review-verdict'), ORIGIN, 'invalid_input');
  const findings = readFindings(written.findings ?? [], `${ORIGIN}'s findings`);
  const [notes, reopen] = [written.notes ?? '', written.reopen ?? []];
  if (written.verdict === 'fail') return failReview(acting, { round, notes, findings, reopen });
  if (findings.length + reopen.length > 0) {
    throw new KitError(
      'invalid_input',
      'A pass cannot carry findings. If one matters, the verdict is "fail"; otherwise leave it out.',
    );
  }
  return passReview(acting, { round, notes, verified: written.criteriaVerified ?? [] });
}

/** Models wrap JSON in prose and fences. Verdicts that disagree are refused: one may be quoted from the change. */
function verdictIn(answer: string): JsonObject {
  const verdicts = objectsIn(answer)
    .filter(({ object }) => 'verdict' in object)
    .map(withPlainVerdict);
  const last = verdicts.findLast(({ standsAlone }) => standsAlone)?.object;
  if (!last)
    throw new KitError('invalid_input', 'The answer holds no valid JSON object with a "verdict", on lines of its own.');
  if (verdicts.some(({ object }) => object.verdict !== last.verdict)) {
    throw new KitError('invalid_input', 'The answer holds several verdicts that disagree. Give exactly one.');
  }
  return last;
}

/** Models also write `PASS` and `Fail`. */
function withPlainVerdict({ object, standsAlone }: Embedded): Embedded {
  return { object: { ...object, verdict: asString(object.verdict)?.toLowerCase() ?? object.verdict }, standsAlone };
}

/** The outermost JSON objects in a text. */
function objectsIn(text: string): Embedded[] {
  const objects: Embedded[] = [];
  const opening = /\{\s*"/g;
  for (let tries = 0, match = opening.exec(text); match && tries < MAX_STARTS_TRIED; match = opening.exec(text)) {
    const end = closingBrace(text, match.index);
    const value = end && tryParseJson(escapeRawBreaks(text.slice(match.index, end)));
    const opensLine = match.index === 0 || text[match.index - 1] === '\n';
    if (isObject(value)) objects.push({ object: value, standsAlone: opensLine || /^[\s`]*$/.test(text.slice(end)) });
    else tries++;
    // What lies inside a broken object is a part of it, and no verdict of its own.
    if (end) opening.lastIndex = end;
  }
  return objects;
}

function closingBrace(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === '{') depth++;
    else if (!inString && character === '}' && --depth === 0) return index + 1;
  }
  return undefined;
}
