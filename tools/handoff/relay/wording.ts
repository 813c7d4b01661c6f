import { count } from '../../lib/text/wording.ts';
import type { AttemptResult, LegOutcome, LegReason } from './journal/events.ts';

export const REASON_PHRASES: Readonly<Record<LegReason, string>> = {
  start: 'starts',
  limit: 'takes over',
  reset: 'goes on after its limit',
  context: 'goes on in a fresh session',
  gate: "is sent back with the gate's reasons",
  resume: 'goes on',
};

const OUTCOME_PHRASES: Readonly<Record<LegOutcome, string>> = {
  finished: 'said done',
  question: 'asked a question',
  refused: 'could not edit',
  quota: 'usage limit',
  throttled: 'rate limit',
  overloaded: 'model overloaded',
  context: 'context full',
  failed: 'failed',
  interrupted: 'interrupted',
};

export function describeOutcome({
  outcome,
  resetsAt,
  gate,
}: Pick<AttemptResult, 'outcome' | 'resetsAt' | 'gate'>): string {
  const verdict = gate ? `, gate ${gate.ok ? 'passed' : 'failed'}` : '';
  return `${OUTCOME_PHRASES[outcome]}${resetsAt ? ` until ${localTime(resetsAt)}` : ''}${verdict}`;
}

export function describeChanges({ files, omitted, committed }: AttemptResult['changes']): string {
  const changed = files.length > 0 ? [`${count(files.length + omitted, 'file')} changed`] : [];
  return [...changed, ...(committed ? ['committed'] : [])].join(', ') || 'no change';
}

/** `2027-02-16 06:25`, on this machine's clock. */
export function localTime(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

/** `40s`, `12m`, `3h 5m`. */
export function duration(milliseconds: number): string {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  const minutes = Math.floor(seconds / 60);
  if (minutes < 1) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}
