import { asKitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { Scope } from '../sessions/scope.ts';
import { dropPassages, type Entry, openTable, readPassages, writePassages, writeTable } from './index-files.ts';
import type { Passage } from './passage.ts';
import { isInScope, type Subject } from './subjects.ts';
import { weighTerms } from './term-weights.ts';

/** So that a first run that is stopped has not worked for nothing. */
const SAVE_EVERY_MS = 5000;

export interface Indexed {
  readonly subject: Subject;
  readonly entry: Entry;
}

export interface IndexJob {
  /**
   * Every subject in the scope. An entry of the index that is in the scope and not among these is of a deleted session.
   */
  readonly subjects: readonly Subject[];
  readonly scope: Scope | undefined;
  isWanted(subject: Subject): boolean;
  onProgress?(done: number, total: number): void;
  warn(message: string): void;
}

/** Reads the wanted sessions that are new or have changed. One that cannot be read is a warning. */
export async function updateIndex(home: Home, job: IndexJob): Promise<Indexed[]> {
  const table = openTable(home);
  const present = new Set(job.subjects.map(({ reference }) => reference));
  const gone = [...table].filter(([reference, { cwd }]) => !present.has(reference) && isInScope(cwd, job.scope));
  for (const [reference] of gone) {
    table.delete(reference);
    dropPassages(home, reference);
  }

  const wanted = job.subjects.filter(job.isWanted);
  const stale = wanted.filter((subject) => table.get(subject.reference)?.stamp !== subject.stamp);
  let savedAt = Date.now();
  for (const [done, subject] of stale.entries()) {
    job.onProgress?.(done, stale.length);
    const read = await indexSubject(home, subject, job.warn);
    if (read) table.set(subject.reference, read.entry);
    else table.delete(subject.reference);
    if (Date.now() - savedAt < SAVE_EVERY_MS) continue;
    writeTable(home, table);
    savedAt = Date.now();
  }
  if (gone.length + stale.length > 0) writeTable(home, table);

  return wanted.flatMap((subject) => {
    const entry = table.get(subject.reference);
    return entry ? { subject, entry } : [];
  });
}

/** From the index, or from the session where their file is damaged or could not be written. */
export async function passagesOf(home: Home, subject: Subject, warn: IndexJob['warn']): Promise<Passage[]> {
  const kept = readPassages(home, subject.reference, subject.stamp);
  return kept ?? (await indexSubject(home, subject, warn))?.passages ?? [];
}

async function indexSubject(
  home: Home,
  subject: Subject,
  warn: IndexJob['warn'],
): Promise<{ entry: Entry; passages: Passage[] } | undefined> {
  const { readSubject } = await import('./read-subject.ts');
  try {
    const { passages, isCut } = await readSubject(home, subject);
    const { reference, stamp, cwd } = subject;
    writePassages(home, reference, stamp, passages);
    return { passages, entry: { ...weighTerms(passages), stamp, cwd, isCut } };
  } catch (error) {
    const fault = asKitError(error);
    if (!fault) throw error;
    warn(`Skipped ${subject.reference}. ${fault.message}`);
    return undefined;
  }
}
