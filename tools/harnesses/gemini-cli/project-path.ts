// A session's file never names the folder that it ran in. It holds only the SHA-256 of that path.
import path from 'node:path';
import { isSystemError } from '../../lib/errors/errors.ts';
import { type ByteSource, readRange, withFile } from '../../lib/files/byte-source.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { ownerOf, registeredProjects } from './folders.ts';

const IN_STORE = /^(.*)[/\\]chats[/\\](?:[^/\\]+[/\\])?[^/\\]+$/;
/** An absolute path at the start of a JSON string, of a line in one, or of a word. */
const ABSOLUTE_PATH = /(?<=[" ]|\\n)(?:\/|[A-Za-z]:\\\\)(?:[^"\\\n]|\\\\){1,300}/g;
const SAMPLE_BYTES = 128 << 10;
const MAX_PATHS_TRIED = 100;
const MAX_OTHER_SESSIONS = 8;

/** From the store around the file; failing that, from a path that this session or another of its project mentions. */
export function projectPath(projectHash: string, named: ByteSource): string | undefined {
  const folder = IN_STORE.exec(path.resolve(named.name))?.[1];
  if (folder === undefined) return mentionedIn(named, projectHash);
  try {
    return recordedFor(folder) ?? mentionedIn(named, projectHash) ?? mentionedBeside(folder, projectHash);
  } catch (error) {
    // The session itself reads without its neighbours.
    if (isSystemError(error)) return undefined;
    throw error;
  }
}

function recordedFor(projectFolder: string): string | undefined {
  const config = path.dirname(path.dirname(projectFolder));
  return ownerOf(projectFolder) ?? registeredProjects(config).get(path.basename(projectFolder));
}

function mentionedBeside(projectFolder: string, projectHash: string): string | undefined {
  const chats = path.join(projectFolder, 'chats');
  const sessions = namesIn(chats).filter((name) => /\.jsonl?$/.test(name));
  for (const name of sessions.slice(-MAX_OTHER_SESSIONS)) {
    const found = withFile(path.join(chats, name), (source) => mentionedIn(source, projectHash));
    if (found) return found;
  }
  return undefined;
}

/** No guess: a folder counts only if its hash is the project's. */
function mentionedIn(source: ByteSource, projectHash: string): string | undefined {
  const mentions = new Set(readRange(source, 0, SAMPLE_BYTES).toString().match(ABSOLUTE_PATH));
  const folders = new Set([...mentions].slice(0, MAX_PATHS_TRIED).flatMap(startsOf));
  return [...folders].find((folder) => sha256(folder) === projectHash);
}

function startsOf(mention: string): string[] {
  const text = mention.replaceAll('\\\\', '\\');
  return Array.from(text.matchAll(/[/\\ ]|$/g), ({ index }) => text.slice(0, index));
}
