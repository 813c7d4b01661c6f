// What can still be known of a damaged review.
import fs from 'node:fs';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { asInteger, asObject, asString, tryParseJson } from '../../lib/json/json.ts';
import { salvageSealedLedger } from '../../lib/ledger/mend.ts';
import { rangesInclude } from '../../lib/ledger/ranges.ts';
import { type Salvage, salvageLedger } from '../../lib/ledger/salvage.ts';
import type { SealedLedger } from '../../lib/ledger/sealed-ledger.ts';
import { unlessCorrupt } from '../../lib/seal/seal.ts';
import type { ReviewEvent } from '../model/events.ts';
import { ledgerIn, type ReviewSummary, readSummary } from '../store/read.ts';
import { eventsThatStand } from './replay.ts';

export interface Remains {
  /** None where the one that started the review is lost. */
  readonly events: readonly ReviewEvent[];
  readonly lostEvents: number;
  readonly isEndUnknown: boolean;
  /** `undefined` where the head is lost. */
  readonly summary: ReviewSummary | undefined;
}

/** Only reads. An event that cannot be proven counts as lost, because it may be a verdict. */
export function readRemains(folder: string): Remains {
  const ledger = ledgerIn(folder);
  const summary = unlessCorrupt(() => readSummary(folder));
  const salvage = (summary ? undefined : byLegibleHead(ledger)) ?? salvageSealedLedger<ReviewEvent>(ledger);
  const intact = [...salvage.read()].filter(({ seq }) => !rangesInclude(salvage.unproven, seq));
  const events = eventsThatStand(intact, summary?.round).map(({ seq: _, ...event }) => event);
  return { events, lostEvents: salvage.records - events.length, isEndUnknown: salvage.isEndUnknown, summary };
}

/** A head with a broken seal is still believed if the whole chain leads to its hash, since that cannot be chance. */
function byLegibleHead({ headFile, recordsFile }: SealedLedger): Salvage<ReviewEvent> | undefined {
  const head = asObject(tryParseJson(unlessMissing(() => fs.readFileSync(headFile, 'utf8')) ?? ''));
  const end = asObject(head.ledger);
  const [records = 0, hash = ''] = [asInteger(end.records), asString(end.hash)];
  const salvage = salvageLedger<ReviewEvent>(recordsFile, { records, hash, bytes: 0 });
  return records > 0 && salvage.missing.length + salvage.unproven.length === 0 ? salvage : undefined;
}
