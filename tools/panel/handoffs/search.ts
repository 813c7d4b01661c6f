import { findByWords } from '../../handoff/find/find.ts';
import type { PassageKind } from '../../handoff/find/passage.ts';
import { parseQuestion } from '../../handoff/find/question.ts';
import { type Hit, type Speaker, searchHandoffs } from '../../handoff/search.ts';
import { readCatalog } from '../../handoff/store/catalog.ts';
import { repairCommand } from '../../handoff/store/cure.ts';
import { groupBy } from '../../lib/collections/group-by.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { Scope } from '../http/requests.ts';
import { type Filter, fitsFilter } from './filter.ts';
import { type Conversation, listConversations } from './listing.ts';
import { referencesIn } from './references.ts';

const MAX_SESSIONS = 50;
const LINES_A_SESSION = 3;
/** A shorter word would match the start of many ids by chance. */
const MIN_ID_PREFIX = 4;
const MAX_HITS = 100;
/** A word in more turns than this is a common one, whose sessions the ranking has found. */
const MAX_HITS_TO_GROUP = 5_000;

export interface FindRequest extends Scope, Filter {
  readonly words: string;
}

export interface FoundLine {
  /** `null` where the number of its turn is not known. */
  readonly seq: number | null;
  readonly speaker: Exclude<PassageKind, 'title'> | Speaker;
  readonly line: string;
  readonly abandoned?: boolean;
}

export interface FoundConversation {
  readonly conversation: Conversation;
  /** The best first. There is none where only its name matches. */
  readonly lines: readonly FoundLine[];
}

export interface Findings {
  /** The best first. */
  readonly found: readonly FoundConversation[];
  /** Damaged handoffs with no match. What was lost may have been one. */
  readonly damaged: readonly Conversation[];
  /** More sessions match than are listed. */
  readonly isCut: boolean;
  readonly warnings: readonly string[];
}

export interface SearchResult {
  readonly hits: readonly (Hit & { readonly reference: string; readonly title: string })[];
  /** More turns match than are listed. */
  readonly isCut: boolean;
  readonly warnings: readonly string[];
}

/** Searches all that the list would hold. `find` ranks, and `search` adds what that leaves out, such as tool output. */
export async function findConversations(home: Home, request: FindRequest): Promise<Findings> {
  const { words } = request;
  const listing = await listConversations(home, request, Number.POSITIVE_INFINITY);
  const candidates = listing.conversations.filter((conversation) => fitsFilter(conversation, request));
  const byReference = new Map(candidates.map((conversation) => [conversation.reference, conversation]));
  const warnings = new Set(listing.warnings);

  const ranked = await rankedLines(home, words, new Set(byReference.keys()), (message) => warnings.add(message));
  const exact = searchTurns(home, { words }, MAX_HITS_TO_GROUP);
  for (const message of exact.warnings) warnings.add(message);
  const hits = groupBy(exact.hits, ({ reference }) => reference);
  const references = new Set([
    ...candidates.filter((conversation) => isNamedBy(conversation, words)).map(({ reference }) => reference),
    ...ranked.keys(),
    ...hits.keys(),
    ...candidates.filter((conversation) => headingHolds(conversation, words)).map(({ reference }) => reference),
  ]);
  const found = [...references].flatMap((reference) => {
    const conversation = byReference.get(reference);
    return conversation ? { conversation, lines: linesOf(ranked.get(reference) ?? [], hits.get(reference) ?? []) } : [];
  });

  const damaged = listing.conversations.filter(({ condition }) => condition?.state === 'damaged');
  const isShownAsDamage = (message: string): boolean =>
    damaged.some(({ reference, project }) => message.includes(repairCommand(reference.replace(`${project}/`, ''))));
  return {
    found: found.slice(0, MAX_SESSIONS),
    damaged: damaged.filter(({ reference }) => byReference.has(reference) && !references.has(reference)),
    isCut: found.length > MAX_SESSIONS,
    warnings: [...warnings].filter((message) => !isShownAsDamage(message)),
  };
}

export function searchTurns(home: Home, { words }: { readonly words: string }, maxHits = MAX_HITS): SearchResult {
  const { handoffs } = readCatalog(home);
  const referenceOf = referencesIn(handoffs);
  const titles = new Map(handoffs.map((handoff) => [referenceOf(handoff), handoff.title]));
  const warnings: string[] = [];
  const hits: SearchResult['hits'][number][] = [];
  for (const hit of searchHandoffs(home, { words: [words], warn: (message) => warnings.push(message) })) {
    if (hits.length === maxHits) return { hits, isCut: true, warnings };
    const reference = referenceOf(hit);
    hits.push({ ...hit, reference, title: titles.get(reference) ?? hit.id });
  }
  return { hits, isCut: false, warnings };
}

/** By reference, the best session first. Its title is in its row, and so is no line. */
async function rankedLines(
  home: Home,
  words: string,
  among: ReadonlySet<string>,
  warn: (message: string) => void,
): Promise<Map<string, FoundLine[]>> {
  // Signs alone, such as `=>`, are left to the exact search.
  if (parseQuestion(words).terms.length === 0) return new Map();
  const { matches } = await findByWords(home, { words, all: true, among, limit: MAX_SESSIONS + 1, warn });
  return new Map(
    matches.map(({ reference, seq, speaker, line }) => [
      reference,
      speaker === 'title' ? [] : [{ seq, speaker, line }],
    ]),
  );
}

/** What was said comes before what a tool printed. */
function linesOf(best: readonly FoundLine[], hits: readonly Hit[]): FoundLine[] {
  const isTalk = ({ speaker }: Hit): boolean => speaker === 'user' || speaker === 'agent';
  const others = [...hits.filter(isTalk), ...hits.filter((hit) => !isTalk(hit))]
    .filter((hit) => !best.some(({ seq, line }) => seq === hit.seq || line === hit.line))
    .map(({ seq, speaker, line, abandoned }) => ({ seq, speaker, line, abandoned }));
  return [...best, ...others].slice(0, LINES_A_SESSION);
}

function isNamedBy({ reference }: Conversation, words: string): boolean {
  return words.length >= MIN_ID_PREFIX && reference.startsWith(words);
}

/** Unlike the ranking, this finds a word that is only half typed. */
function headingHolds({ title, reference, harness, project, ranIn }: Conversation, words: string): boolean {
  const heading = [title, reference, harness, project, ranIn].join(' ').toLowerCase();
  return (words.toLowerCase().match(/\S+/g) ?? []).every((word) => heading.includes(word));
}
