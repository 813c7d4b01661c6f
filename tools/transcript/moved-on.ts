// Harnesses change their formats. A reader skips the records that it does not know, so the user is warned when those
// are many.

import { count } from '../lib/text/wording.ts';
import type { Conversation } from './conversation.ts';
import type { SessionInfo } from './turn.ts';

/** A release of a harness often adds a kind of bookkeeping record, and a few of those hide nothing. */
const FEW_RECORDS = 4;
const LARGE_SHARE = 1 / 3;
/** This many unknown records after the last turn suggest that the session went on in a new format. */
const LONG_RUN = 10;
const TYPES_NAMED = 3;
const ITS_STORE = "The harness's store has";

/** The reader's own warnings, after any about the format. */
export function warningsOf(conversation: Conversation): string[] {
  return [...noticeOf('The source has', unknownPartsOf(conversation.info, conversation)), ...conversation.warnings];
}

export function storeWarnings(unknownInStore: readonly string[] = []): string[] {
  return noticeOf(ITS_STORE, unknownInStore);
}

export function isStoreWarning(warning: string): boolean {
  return warning.startsWith(ITS_STORE);
}

/** The signs that the format has moved on, each in a few words such as `format version 5`. */
export function unknownPartsOf({ unknownVersion }: SessionInfo, conversation: Conversation | undefined): string[] {
  const version = unknownVersion === undefined ? [] : [`format version ${unknownVersion}`];
  return conversation && hasManyUnknown(conversation) ? [...version, describeTypes(conversation)] : version;
}

/** `holder` is the subject and its verb, such as "The store has". */
export function describeUnknown(holder: string, parts: readonly string[]): string {
  return `${holder} ${parts.join(' and ')}, which this release of Handoff Kit does not know.`;
}

function noticeOf(holder: string, parts: readonly string[]): string[] {
  return parts.length === 0 ? [] : [`${describeUnknown(holder, parts)} What was read may be incomplete.`];
}

function hasManyUnknown({ unknownTypes, unknownSinceLastTurn, size }: Conversation): boolean {
  const unknown = [...unknownTypes.values()].reduce((sum, records) => sum + records, 0);
  return unknownSinceLastTurn >= LONG_RUN || (unknown > FEW_RECORDS && unknown / (unknown + size) >= LARGE_SHARE);
}

function describeTypes({ unknownTypes }: Conversation): string {
  const commonestFirst = [...unknownTypes].sort(([, one], [, other]) => other - one);
  const named = commonestFirst.slice(0, TYPES_NAMED).map(([type]) => `"${type}"`);
  const others = unknownTypes.size - named.length;
  return `many records of type ${named.join(', ')}${others > 0 ? ` and ${count(others, 'other')}` : ''}`;
}
