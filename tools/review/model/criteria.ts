import { KitError } from '../../lib/errors/errors.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { Criterion, VerifiedCriterion } from './events.ts';
import { requireText } from './guards.ts';

const MAX_EVIDENCE_CHARS = 500;

export interface CriterionEvidence {
  /** Its id or its exact text. */
  readonly criterion: string;
  readonly evidence: string;
}

/** `AC1`, `AC2` and so on. A repeated text counts once. */
export function numberCriteria(texts: readonly string[]): Criterion[] {
  const distinct = new Set(texts.map((text) => requireText(asStored(text), 'A criterion')));
  return [...distinct].map((text, index) => ({ id: `AC${index + 1}`, text }));
}

/** Reads `CRITERION=EVIDENCE`, in which both sides may hold `=`. The longest left side that names a criterion wins. */
export function splitEvidence(criteria: readonly Criterion[], written: string): CriterionEvidence {
  const splits = [...written.matchAll(/=/g)].map(({ index }) => ({
    criterion: written.slice(0, index),
    evidence: written.slice(index + 1),
  }));
  return (
    splits.findLast(({ criterion }) => findCriterion(criteria, criterion)) ??
    splits[0] ?? { criterion: written, evidence: '' }
  );
}

/** One entry for each criterion, in their order. Otherwise it throws, listing all faults and those unverified. */
export function verifyCriteria(
  criteria: readonly Criterion[],
  entries: readonly CriterionEvidence[],
): VerifiedCriterion[] {
  const evidenceById = new Map<string, string>();
  const faults: string[] = [];
  for (const entry of entries) {
    const id = findCriterion(criteria, entry.criterion)?.id;
    const evidence = oneLine(entry.evidence);
    const length = [...evidence].length;
    if (id === undefined) faults.push(`Unknown criterion "${entry.criterion}".`);
    else if (evidenceById.has(id)) faults.push(`${id} has more than one entry.`);
    else if (length >= 1 && length <= MAX_EVIDENCE_CHARS) evidenceById.set(id, evidence);
    else faults.push(`The evidence for ${id} must have 1 to ${MAX_EVIDENCE_CHARS} characters, but has ${length}.`);
  }
  const unverified = criteria.filter(({ id }) => !evidenceById.has(id));
  if (unverified.length > 0) {
    faults.push(`A pass needs CRITERION=EVIDENCE for each criterion. Unverified: ${listCriteria(unverified)}.`);
  }
  if (faults.length > 0) throw new KitError('invalid_input', faults.join(' '), { unverified });
  return criteria.map(({ id, text }) => ({ id, criterion: text, evidence: evidenceById.get(id) ?? '' }));
}

export function requireCriterion(criteria: readonly Criterion[], name: string): Criterion {
  const criterion = findCriterion(criteria, name);
  if (criterion) return criterion;
  throw new KitError('invalid_input', `Unknown criterion "${name}". This review has: ${listCriteria(criteria)}.`);
}

export function listCriteria(criteria: readonly Criterion[]): string {
  return criteria.map(({ id, text }) => `${id} "${text}"`).join(', ') || 'none';
}

function findCriterion(criteria: readonly Criterion[], name: string): Criterion | undefined {
  const wanted = asStored(name);
  return criteria.find(({ id }) => id === wanted.toUpperCase()) ?? criteria.find(({ text }) => text === wanted);
}

function asStored(text: string): string {
  return oneLine(redact(text));
}
