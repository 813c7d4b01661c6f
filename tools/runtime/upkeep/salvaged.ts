import { mergeRanges, rangesInclude, type SeqRange, subtractRanges } from '../../lib/ledger/ranges.ts';
import type { Salvage } from '../../lib/ledger/salvage.ts';
import { now, type Provenance } from '../log/records.ts';
import { gapsNotedBy, type RepairNote } from './notes.ts';

type Salvaged = { readonly type: string } & Provenance;

/** Each unproven record says so itself, since the new chain would otherwise vouch for it. */
export function* markedRecords<Content extends Salvaged>(
  salvage: Salvage<Content>,
): Generator<Content & { readonly seq: number }> {
  for (const record of salvage.read()) {
    yield rangesInclude(salvage.unproven, record.seq) ? { ...record, unproven: true } : record;
  }
}

/** Numbers that an earlier repair or a pruning accounts for are no new loss. */
export function repairNote(salvage: Salvage<Salvaged>, damage: string, keptIn: string): RepairNote {
  const noted: (readonly SeqRange[])[] = [];
  for (const record of salvage.read()) {
    const gaps = gapsNotedBy(record);
    if (gaps.length > 0 && !rangesInclude(salvage.unproven, record.seq)) noted.push(gaps);
  }
  return {
    type: 'repair',
    time: now(),
    damage,
    missing: subtractRanges(salvage.missing, mergeRanges(...noted)),
    unproven_records: salvage.unproven,
    end_unknown: salvage.isEndUnknown,
    kept_in: keptIn,
  };
}
