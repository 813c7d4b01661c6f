import fs from 'node:fs';
import path from 'node:path';
import { commitsSince } from '../../git/commits.ts';
import { describeObjects } from '../../git/objects.ts';
import { bestEffort } from '../../lib/errors/best-effort.ts';
import { once } from '../../lib/laziness/once.ts';
import { inlineCode } from '../../lib/text/markdown.ts';
import { count } from '../../lib/text/wording.ts';
import { isProse } from '../digest/edits.ts';
import type { Edit } from '../payload.ts';
import { isScratch } from '../shell/scratch-paths.ts';
import type { Checkout, Differences, LeftBySession } from './drift.ts';
import { type Standing, standingOf, statsOf } from './file-standing.ts';
import { likeliestFolder } from './likeliest-folder.ts';
import type { Likeness } from './sent-work.ts';
import { endOf, startOf } from './times.ts';

const MAX_NAMED_FILES = 8;
const MAX_NAMED_TURNS = 4;
/** Such as `~/x`, `/x` or `C:/x`. */
const NOT_FROM_THE_FOLDER = /^(?:[~/]|\w:)/;

interface Site {
  readonly top: string;
  /** The session worked in this very folder, so the times of its files mean something. A checkout gives new ones. */
  readonly isOwn: boolean;
  readonly checkout: Checkout | undefined;
}

interface Changed extends Edit {
  /** Its path here, whole and from the top. */
  readonly file: string;
  readonly name: string;
}

export function fileDrift(left: LeftBySession, folder: string, checkout: Checkout | undefined): Differences {
  const { imported, cwd, filesChanged } = left.payload;
  const here = realPath(folder);
  const top = checkout?.repository.top ?? here;
  const site = { top, checkout, isOwn: !imported && (cwd === null || realPath(cwd) === here) };
  const base = site.isOwn ? here : likeliestFolder(left.payload, here, top);
  const changed = filesChanged.map((change) => {
    const file = path.resolve(base, change.path);
    return { ...change, file, name: path.relative(top, file).replaceAll(path.sep, '/') };
  });
  const { missing, uncompared } = compareContent(left, site, changed);
  const likeSent: Checkout['likeSent'] = checkout?.likeSent ?? new Map();
  const sentFiles = (wanted: Likeness): string[] =>
    [...likeSent].flatMap(([name, likeness]) => (likeness === wanted && !missing.has(name) ? name : []));
  const unsent = sentFiles('missing');

  const timed = new Set([...(site.isOwn ? changed.map(({ name }) => name) : []), ...(checkout?.uncommitted ?? [])]);
  const unsettled = [...timed].filter((name) => !missing.has(name) && !likeSent.has(name));
  const faults = [...missing].map(([name, fault]) => ({ name, line: `- ${inlineCode(name)} ${fault}.` }));
  const unsentLine = lineAbout(unsent, "Missing here are the sender's uncommitted changes to");
  const isCodeUnsent = !unsent.every(isProse);
  return {
    missing: [...faults.flatMap(({ name, line }) => (isProse(name) ? [] : line)), ...(isCodeUnsent ? unsentLine : [])],
    others: [
      ...faults.flatMap(({ name, line }) => (isProse(name) ? line : [])),
      ...(isCodeUnsent ? [] : unsentLine),
      ...lineAbout(sentFiles('different'), "Not as in the sender's uncommitted work:"),
      ...unsettled.flatMap((name) => changeByTime(top, name, endOf(left))),
      ...uncompared.map(
        (name) => `- ${inlineCode(name)} could not be compared: the record lacks the text of its change.`,
      ),
    ],
  };
}

/** One line for any number of files, so that they do not crowd out the rest. */
function lineAbout(names: readonly string[], opening: string): string[] {
  const named = names.slice(0, MAX_NAMED_FILES).map(inlineCode).join(', ');
  const rest = names.length > MAX_NAMED_FILES ? ` and ${count(names.length - MAX_NAMED_FILES, 'more file')}` : '';
  return names.length === 0 ? [] : [`- ${opening} ${named}${rest}.`];
}

/** `missing` has the rest of a sentence for each name. */
function compareContent(
  left: LeftBySession,
  site: Site,
  changed: readonly Changed[],
): { missing: Map<string, string>; uncompared: string[] } {
  const edits = once(left.edits);
  const touched = once(() => touchedSinceStart(left, site));
  const missing = new Map<string, string>();
  const uncompared: string[] = [];
  for (const change of changed.filter((one) => isInDoubt(one, left, site))) {
    const { name, file, seq } = change;
    const standing = standingOf(file, change, edits().get(change.path) ?? [], left.payload);
    const fault = describeFault(standing, seq);
    if (fault) missing.set(name, fault);
    // Nothing is left to check if the export said what the sender had, or if the file is the session's own and has not
    // been written since.
    if (standing.is !== 'unknown' || left.sent || (site.isOwn && !isWrittenLater(file, left))) continue;
    if (touched()?.has(name) === false && isCommitted(name, site)) {
      missing.set(name, `lacks the session's change (#${seq}): nothing here has changed it since the session began`);
    } else if (!site.isOwn) uncompared.push(name);
  }
  return { missing, uncompared };
}

function isInDoubt({ path: written, file, name }: Changed, left: LeftBySession, { isOwn }: Site): boolean {
  if (NOT_FROM_THE_FOLDER.test(written) || name.startsWith('../') || isScratch(written)) return false;
  if (!isOwn) return true;
  // A deleted file has no time, but its folder's time shows the deletion.
  const time = (statsOf(file) ?? statsOf(path.dirname(file)))?.mtimeMs ?? Number.NaN;
  return !(time >= (startOf(left) ?? 0) && time <= Date.parse(left.endedAt));
}

function describeFault(standing: Standing, seq: number): string | undefined {
  if (standing.is === 'absent') return `is not here, though the session wrote it (#${seq})`;
  if (standing.is === 'not-deleted') return `is still here, though the session deleted it (#${seq})`;
  if (standing.is !== 'lacking') return undefined;
  const turns = standing.turns.slice(-MAX_NAMED_TURNS).map((turn) => `#${turn}`);
  const earlier = standing.turns.length > turns.length ? ' and earlier' : '';
  return `lacks the session's ${turns.length === 1 ? 'edit' : 'edits'} (${turns.join(', ')}${earlier})`;
}

/** The files that are uncommitted, or in a commit made since the session began. `undefined` where git cannot tell. */
function touchedSinceStart(left: LeftBySession, { checkout }: Site): Set<string> | undefined {
  if (!checkout) return undefined;
  const start = startOf(left);
  if (start === undefined) return undefined;
  const committed = commitsSince(checkout.repository, new Date(start)).flatMap(({ files }) => files);
  return new Set([...committed, ...checkout.uncommitted]);
}

/** Git lists no change for a folder or an ignored file, so its silence counts only for a committed file. */
function isCommitted(name: string, { checkout }: Site): boolean {
  return checkout !== undefined && describeObjects(checkout.repository, [`HEAD:${name}`])[0]?.type === 'blob';
}

function isWrittenLater(file: string, left: LeftBySession): boolean {
  return (statsOf(file)?.mtimeMs ?? 0) > endOf(left);
}

function changeByTime(top: string, name: string, since: number): string[] {
  const file = path.resolve(top, name);
  const stats = statsOf(file);
  if (stats !== null)
    return (stats?.mtimeMs ?? 0) > since ? [`- ${inlineCode(name)} was written after the session ended.`] : [];
  // Other changes move the folder's time too, so this only says that the file may have been deleted lately.
  const mayBeRecent = (statsOf(path.dirname(file))?.mtimeMs ?? Date.now()) > since;
  return mayBeRecent ? [`- ${inlineCode(name)} is gone, perhaps since the session ended.`] : [];
}

function realPath(folder: string): string {
  return bestEffort(() => fs.realpathSync.native(folder)) ?? folder;
}
