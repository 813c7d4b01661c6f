import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { projectOfFolder } from '../build/project-name.ts';
import { thisRepository } from '../sessions/scope.ts';
import { bestLine, type Line } from './best-line.ts';
import { type SoughtFile, soughtFile } from './changed-file.ts';
import { holdsPhrase, type Passage, type PassageKind } from './passage.ts';
import { parseQuestion, type Question } from './question.ts';
import { type Opened, Ranking } from './rank.ts';
import { listSubjects, type Subject } from './subjects.ts';
import { hashOfTerm, weightOf } from './term-weights.ts';
import { type IndexJob, passagesOf, updateIndex } from './update-index.ts';

/**
 * This many sessions are ranked again by pairs of words. It does not follow `--limit`, so a higher limit only adds
 * rows.
 */
const SHORTLIST = 20;

export interface FindQuery extends Pick<IndexJob, 'onProgress' | 'warn'> {
  /** May be empty where there is a `file`. */
  readonly words: string;
  readonly file?: string;
  /** Those of every folder, not only of this repository. */
  readonly all: boolean;
  readonly harness?: string;
  /** Only the sessions with these references. */
  readonly among?: ReadonlySet<string>;
  /** Epoch milliseconds. Only sessions with a turn since then. */
  readonly since?: number;
  readonly limit: number;
}

export interface Match {
  readonly id: string;
  /** What names it in a command: its id, with its harness or project where that is needed. */
  readonly reference: string;
  readonly harness: string;
  readonly project: string | null;
  readonly cwd: string | null;
  readonly title: string;
  readonly updatedAt: string;
  readonly captured: boolean;
  /** Its sender, where it was made elsewhere. Its user is then that person. */
  readonly importedFrom?: string;
  /** The best line, whose it is, and the number of its turn. */
  readonly line: string;
  readonly speaker: PassageKind;
  readonly seq: number | null;
}

export interface Found {
  /** The best first. */
  readonly matches: Match[];
  readonly searched: number;
}

/** Ranks sessions by how much they were about the words. It brings the index up to date first. */
export async function findByWords(home: Home, query: FindQuery): Promise<Found> {
  const { harness, among, since = 0, limit, warn } = query;
  const question = parseQuestion(query.words);
  const file = query.file === undefined ? undefined : soughtFile(query.file, home);
  if (question.terms.length === 0 && !file) throw new KitError('usage', 'Give words to look for, or --file PATH.');

  const scope = query.all ? undefined : thisRepository(home);
  const subjects = await listSubjects(home, scope, warn);
  const isWanted = (subject: Subject): boolean =>
    subject.harness === (harness ?? subject.harness) &&
    subject.activeAt >= since &&
    (among?.has(subject.reference) ?? true);
  const sessions = await updateIndex(home, { ...query, subjects, scope, isWanted });
  for (const { subject } of sessions.filter(({ entry }) => entry.isCut))
    warn(`Session ${subject.reference} is so long that only its start was searched.`);

  const ranking = new Ranking(sessions, question);
  const required = [...question.phrases.flat(), ...(file?.terms ?? [])].map(hashOfTerm);
  const opened: Opened[] = [];
  for (const session of ranking.byTerms) {
    if (opened.length === Math.max(limit, SHORTLIST)) break;
    if (!required.every((hash) => weightOf(session.entry, hash) > 0)) continue;
    const passages = await passagesOf(home, session.subject, warn);
    if (hasAllRequired(session.subject, passages, question, file)) opened.push({ ...session, passages });
  }

  const ranked = [...ranking.withPairs(opened.slice(0, SHORTLIST)), ...opened.slice(SHORTLIST)];
  const matches = ranked.slice(0, limit).flatMap(({ subject, passages }) => {
    const line =
      question.terms.length > 0 ? bestLine(passages, question, ranking.rarities) : editOf(subject, passages, file);
    return line ? matchOf(subject, line) : [];
  });
  return { matches, searched: sessions.length };
}

function hasAllRequired(
  subject: Subject,
  passages: readonly Passage[],
  { phrases }: Question,
  file?: SoughtFile,
): boolean {
  if (file && !editOf(subject, passages, file)) return false;
  return phrases.every((phrase) => passages.some((passage) => holdsPhrase(passage, phrase)));
}

function editOf({ cwd }: Subject, passages: readonly Passage[], file: SoughtFile | undefined): Line | undefined {
  return passages.find(({ kind, text }) => kind === 'edit' && file?.matches(text, cwd));
}

function matchOf({ id, reference, harness, cwd, title, activeAt, handoff }: Subject, { text, kind, seq }: Line): Match {
  return {
    id,
    reference,
    harness,
    project: handoff?.project ?? (cwd === undefined ? null : projectOfFolder(cwd)),
    cwd: cwd ?? null,
    title,
    updatedAt: new Date(activeAt).toISOString(),
    captured: handoff !== undefined,
    importedFrom: handoff?.importedFrom,
    line: text,
    speaker: kind,
    seq,
  };
}
