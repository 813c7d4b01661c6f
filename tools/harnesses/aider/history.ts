// Finds the sessions of a history without reading what they say.
import { statSync } from 'node:fs';
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { type ByteSource, openFile, readRange } from '../../lib/files/byte-source.ts';
import type { JsonObject } from '../../lib/json/json.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { decodeUtf8OrLegacy } from '../../lib/text/encoding.ts';
import { plainSource } from '../../transcript/plain-source.ts';
import type { StoredSession } from '../contract/store.ts';
import { holdRecords } from '../reading/rendered-records.ts';
import { exchangesIn } from './exchanges.ts';

export const HISTORY_NAME = '.aider.chat.history.md';
export const START_WORDS = '# aider chat started at ';
const START_LINE = /^# aider chat started at (\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)[ \t]*(?:[\r\n]|$)/;
const START_LINE_BYTES = 64;
/** A line's end, or the last byte of a byte order mark. */
const BEFORE_A_LINE = [undefined, 0x0a, 0x0d, 0xbf];
/** Many launches end before anything is asked. */
const SIGN_OF_WORK =
  /^(?:#### (?:[^/<\s]|\/(?:run|test|git|ask|code|architect|context) )|> (?:Tokens:|Applied edit) )/m;
const MAX_BYTES = 256 << 20;

interface Start {
  readonly offset: number;
  /** Local time, with no zone. */
  readonly time: string;
}

interface Launch extends Start {
  readonly id: string;
  readonly bytes: Buffer;
}

/** One for each launch, in order. It is `undefined` where no work was done. */
export function sessionsInHistory(file: string, cwd: string): (StoredSession | undefined)[] {
  const stats = statSync(file);
  if (!stats.isFile()) throw new KitError('io', `${file} is not a file.`);
  const source = plainSource(openFile(file));
  try {
    return launchesIn(source).map((launch, index, all) => {
      if (!showsWork(launch)) return undefined;
      const { id, time, offset, bytes } = launch;
      const isLast = index === all.length - 1;
      return {
        location: `${file}#${id}`,
        id,
        cwd,
        // Messages have no times.
        modifiedAt: isLast ? stats.mtimeMs : Math.min(Date.parse(time) || 0, stats.mtimeMs - 1),
        stamp: `${offset}-${bytes.length}-${isLast ? stats.mtimeMs : ''}`,
        open: () => recordsOf(launch, file, { cwd }),
      };
    });
  } finally {
    source.close();
  }
}

/** For a file that the user named. `undefined` where it is no history. */
export function lastSessionIn(source: ByteSource): ByteSource | undefined {
  const opening = readRange(source, 0, START_LINE_BYTES).toString();
  if (!opening.trimStart().startsWith(START_WORDS)) return undefined;
  const sessions = launchesIn(source).filter(showsWork);
  const last = sessions.at(-1);
  if (!last) throw new KitError('not_found', `Nothing was asked or run in the Aider history ${source.name}.`);
  const cwd = path.basename(source.name) === HISTORY_NAME ? path.dirname(source.name) : undefined;
  return recordsOf(last, source.name, { cwd, earlierSessions: sessions.length - 1 });
}

function launchesIn(source: ByteSource): Launch[] {
  const { name, size } = source;
  if (size > MAX_BYTES)
    throw new KitError('io', `${name} is over ${MAX_BYTES >> 20} MiB. Move its older sessions away.`);
  const bytes = readRange(source, 0, size);
  const starts = startsIn(bytes);
  if (starts.length === 0 && /\S/.test(bytes.toString())) {
    throw new KitError('invalid_input', `No line of ${name} starts a session. Its format may have changed.`);
  }
  const ids = idsOf(starts, name);
  return starts.map((start, index) => ({
    ...start,
    id: ids[index] ?? '',
    bytes: bytes.subarray(start.offset, starts[index + 1]?.offset),
  }));
}

function showsWork({ bytes }: Launch): boolean {
  return SIGN_OF_WORK.test(bytes.toString('latin1'));
}

function recordsOf({ id, bytes }: Launch, file: string, about: JsonObject): ByteSource {
  const name = `${file}#${id}`;
  return holdRecords(name, [{ aiderSession: { id, ...about } }, ...exchangesIn(decodeUtf8OrLegacy(bytes), name)]);
}

function startsIn(bytes: Buffer): Start[] {
  const starts: Start[] = [];
  for (let offset = bytes.indexOf(START_WORDS); offset >= 0; offset = bytes.indexOf(START_WORDS, offset + 1)) {
    const [, day, time] = START_LINE.exec(bytes.toString('latin1', offset, offset + START_LINE_BYTES)) ?? [];
    if (day !== undefined && BEFORE_A_LINE.includes(bytes[offset - 1])) starts.push({ offset, time: `${day}T${time}` });
  }
  return starts;
}

/** Sessions have no ids, so each goes by its start and its file, as in `20260425-215418-3fa9c1`. */
function idsOf(starts: readonly Start[], file: string): string[] {
  const ofFile = sha256(file).slice(0, 6);
  const seen = new Map<string, number>();
  return starts.map(({ time }) => {
    const nth = (seen.get(time) ?? 0) + 1;
    seen.set(time, nth);
    return `${time.replace(/[-:]/g, '').replace('T', '-')}-${ofFile}${nth > 1 ? `-${nth}` : ''}`;
  });
}
