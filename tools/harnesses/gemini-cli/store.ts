import path from 'node:path';
import { groupBy } from '../../lib/collections/group-by.ts';
import { readRange, withFile } from '../../lib/files/byte-source.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import type { HarnessStore, StoredSession } from '../contract/store.ts';
import { listingDocument } from '../reading/listing-document.ts';
import { sessionFile } from '../reading/store-files.ts';
import { configFolder, geminiHome, isPathHash, ownerOf, registeredProjects } from './folders.ts';

/** `session-<time>-<the id's first 8 characters>.json`, or `.jsonl`. */
const SESSION_NAME = /^session-.*\.jsonl?$/;
const HEADER_BYTES = 1024;

interface ProjectFolder {
  readonly name: string;
  readonly cwd: string | undefined;
  readonly sessions: readonly StoredSession[];
}

export const store: HarnessStore = { list };

/** Sub-agents' logs lie in a folder named after their parent, and are reached from it. */
function list(surroundings: Surroundings): StoredSession[] {
  // Under the macOS sandbox the store is kept in the cache folder.
  const roots = [configFolder(surroundings), path.join(geminiHome(surroundings), '.cache', '.gemini')];
  const folders = roots.flatMap((root) => {
    const registered = registeredProjects(root);
    return namesIn(path.join(root, 'tmp')).map((name): ProjectFolder => {
      const folder = path.join(root, 'tmp', name);
      const cwd = ownerOf(folder) ?? registered.get(name);
      return { name, cwd, sessions: sessionsIn(folder, cwd) };
    });
  });
  const byProject = groupBy(folders, projectFinder(folders));
  return [...byProject.values()].flatMap((copies) => withoutOldCopies(copies.flatMap(({ sessions }) => sessions)));
}

/**
 * A folder with no known path belongs to the project whose path has its hash. On Windows the registry has the path in
 * lower case, and the hash is of the path as it was typed: there, a session that both folders hold shows the project.
 */
function projectFinder(folders: readonly ProjectFolder[]): (folder: ProjectFolder) => string {
  const nameOf = ({ location }: StoredSession): string => path.parse(location).name;
  const onWindows = folders.filter(({ cwd }) => cwd?.includes('\\'));
  const pathBySession = new Map(onWindows.flatMap(({ cwd, sessions }) => sessions.map((one) => [nameOf(one), cwd])));
  return ({ name, cwd, sessions }) => {
    const project = cwd ?? sessions.map((one) => pathBySession.get(nameOf(one))).find(Boolean);
    return project === undefined ? name : sha256(project);
  };
}

function sessionsIn(projectFolder: string, cwd: string | undefined): StoredSession[] {
  const hash = path.basename(projectFolder);
  const ranIn = (folder: string): boolean => sha256(folder) === hash;
  const place = cwd === undefined && isPathHash(hash) ? { ranIn } : { cwd };
  const chats = path.join(projectFolder, 'chats');
  return namesIn(chats).flatMap((name) => {
    const session = SESSION_NAME.test(name) && sessionFile(path.join(chats, name));
    if (!session) return [];
    // Older releases keep a session as one document.
    return { ...session, ...place, ...(name.endsWith('.json') && listingDocument(session.location, 'messages')) };
  });
}

/** An upgrade copies a project's whole folder to its new name, and resuming a `.json` writes a `.jsonl` beside it. */
function withoutOldCopies(sessions: readonly StoredSession[]): StoredSession[] {
  const oldestFirst = [...sessions].sort((one, other) => one.modifiedAt - other.modifiedAt);
  const byName = new Map(oldestFirst.map((session) => [path.basename(session.location), session]));
  const unique = [...byName.values()];
  const logs = unique.filter(({ location }) => location.endsWith('.jsonl'));
  const isConverted = (document: StoredSession): boolean =>
    logs.some((log) => isSameSession(document.location, log.location));
  return unique.filter((session) => session.location.endsWith('.jsonl') || !isConverted(session));
}

/** A name holds only the start of the id, so where that alone matches, the headers decide. */
function isSameSession(document: string, log: string): boolean {
  if (!log.endsWith(`${document.slice(document.lastIndexOf('-'))}l`)) return false;
  return path.basename(log) === `${path.basename(document)}l` || idInHeader(document) === idInHeader(log);
}

function idInHeader(file: string): string {
  const head = withFile(file, (source) => readRange(source, 0, HEADER_BYTES));
  return /"sessionId": ?"([^"]+)"/.exec(head.toString())?.[1] ?? file;
}
