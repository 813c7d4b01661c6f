// Whatever writes a ledger anew ends it with a note of what was done, so that the change stays on record.
import { countInRanges, describeRanges, type SeqRange } from '../../lib/ledger/ranges.ts';
import { count } from '../../lib/text/wording.ts';

export interface RepairNote {
  readonly type: 'repair';
  readonly time: string;
  /** What was wrong. */
  readonly damage: string;
  readonly missing: readonly SeqRange[];
  readonly unproven_records: readonly SeqRange[];
  /** The head was lost, so nothing says whether more records followed the last. */
  readonly end_unknown: boolean;
  /** The folder that holds the damaged files. */
  readonly kept_in: string;
}

export interface PruneNote {
  readonly type: 'prune';
  readonly time: string;
  /** Every record up to this `seq` was removed. */
  readonly through: number;
  readonly older_than: string;
}

export interface RedactionNote {
  readonly type: 'redaction';
  readonly time: string;
  /** How many were changed. */
  readonly records: number;
}

export type Note = RepairNote | PruneNote | RedactionNote;

function isNote(record: { readonly type: string }): record is Note {
  return record.type === 'repair' || record.type === 'prune' || record.type === 'redaction';
}

/** The numbers that this record accounts for, though the ledger no longer has them. */
export function gapsNotedBy(record: { readonly type: string }): readonly SeqRange[] {
  if (!isNote(record) || record.type === 'redaction') return [];
  return record.type === 'prune' ? [[1, record.through]] : record.missing;
}

export function describeNote(note: Note): string {
  if (note.type === 'prune') return `The records from before ${note.older_than} were removed.`;
  if (note.type === 'redaction') return `Secrets were taken out of ${count(note.records, 'record')}.`;
  const losses = [
    ...describeRecords(note.missing, 'lost'),
    ...describeRecords(note.unproven_records, 'kept, but unproven'),
    ...(note.end_unknown ? ['The seal was lost, so nothing shows whether more records followed.'] : []),
  ];
  return `${losses.join(' ') || 'No record was lost.'} The damaged files are in ${note.kept_in}.`;
}

function describeRecords(ranges: readonly SeqRange[], fate: string): string[] {
  if (ranges.length === 0) return [];
  const named = describeRanges(ranges);
  return [countInRanges(ranges) === 1 ? `Record ${named} is ${fate}.` : `Records ${named} are ${fate}.`];
}
