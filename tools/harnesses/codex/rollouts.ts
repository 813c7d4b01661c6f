import path from 'node:path';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { chunksOf, withFile } from '../../lib/files/byte-source.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import { asString } from '../../lib/json/json.ts';
import { noDamage } from '../../transcript/damage.ts';
import { recordsOf, startOfFile } from '../../transcript/records.ts';

const STORE_FOLDERS = ['sessions', 'archived_sessions'];
/** A rewind starts a second file for the same thread, named with a further id. */
const ROLLOUT_NAME = /^rollout-(\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d)-([^_.]+)(?:_([^.]+))?\.jsonl(\.zst)?$/;

export interface Rollout {
  readonly file: string;
  readonly threadId: string;
  readonly fileId: string;
  /** Sorts one thread's files from first to live, and a plain copy after its compressed twin. */
  readonly order: string;
}

export function parseRolloutName(file: string): Rollout | undefined {
  const [, time, threadId, rewindId, compressed] = ROLLOUT_NAME.exec(path.basename(file)) ?? [];
  if (threadId === undefined) return undefined;
  // The time in the name is local, so it can run backwards; the ids are ordered by time themselves.
  const order = `${rewindId === undefined ? 0 : 1} ${rewindId ?? time} ${compressed ? 0 : 1}`;
  return { file, threadId, fileId: rewindId ?? threadId, order };
}

export function rolloutsIn(codexHome: string): Rollout[] {
  return sorted(STORE_FOLDERS.flatMap((folder) => walk(path.join(codexHome, folder))));
}

/** The store that a file lies in, or just its own folder where it has been copied out. */
export function rolloutsAround(file: string): Rollout[] {
  const home = homeAround(file);
  return home === undefined ? sorted(walk(path.dirname(file))) : rolloutsIn(home);
}

export function homeAround(file: string): string | undefined {
  const parts = path.resolve(file).split(path.sep);
  const store = parts.findLastIndex((part) => STORE_FOLDERS.includes(part));
  return store < 0 || parts.length - store > 5 ? undefined : parts.slice(0, store).join(path.sep) || path.sep;
}

/** Each thread's title. The last row for an id wins. */
export function readTitles(codexHome: string): Map<string, string> {
  const titles = new Map<string, string>();
  unlessMissing(() =>
    withFile(path.join(codexHome, 'session_index.jsonl'), (index) => {
      for (const row of recordsOf(chunksOf(index), 'lines', startOfFile(noDamage()))) {
        const [id, title] = [asString(row.id), asString(row.thread_name)];
        if (id && title) titles.set(id, title);
      }
    }),
  );
  return titles;
}

function walk(folder: string): Rollout[] {
  return namesIn(folder).flatMap((name) => {
    const entry = `${folder}${path.sep}${name}`;
    return /^\d{2,4}$/.test(name) ? walk(entry) : (parseRolloutName(entry) ?? []);
  });
}

function sorted(rollouts: Rollout[]): Rollout[] {
  return rollouts.sort((one, other) => (one.order < other.order ? -1 : 1));
}
