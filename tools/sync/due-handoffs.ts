import path from 'node:path';
import { MAX_FILE_BYTES, withTravellingFiles } from '../handoff/exchange/parcel.ts';
import { hasArrival } from '../handoff/store/arrival.ts';
import { readCatalog } from '../handoff/store/catalog.ts';
import { withHandoffCure } from '../handoff/store/cure.ts';
import { isUnderOtherRules } from '../handoff/store/edition.ts';
import type { Manifest } from '../handoff/store/manifest.ts';
import { KitError } from '../lib/errors/errors.ts';
import { readRange } from '../lib/files/byte-source.ts';
import { folderName } from '../lib/files/folder-name.ts';
import { ownRulesInForce } from '../lib/redaction/in-force.ts';
import { commandLine, withCommas } from '../lib/text/wording.ts';
import type { Backlog, Due } from './due.ts';
import type { Exchange, Failure } from './exchange.ts';
import { entryPath } from './layout.ts';

/** The catalog tells what has changed, so no other file is read. Someone else's handoff is never passed on. */
export function dueHandoffs({ home, machine, projects, state }: Exchange): Backlog {
  const catalog = readCatalog(home);
  const named = catalog.handoffs.filter(({ project }) => projects.includes(project));
  const due = named.flatMap(({ id, project, title, revision, builtAt, folder }): Due[] => {
    const entry = entryPath(machine, project, 'handoff', id);
    const stamp = `${revision} ${builtAt}`;
    if (state.sent.get(entry) === stamp || hasArrival(folder)) return [];
    return [{ kind: 'handoff', id, project, title, entry, stamp, hasEnded: false, readFiles: () => filesOf(folder) }];
  });
  const unreadable = catalog.unreadable.flatMap(({ folder, message }): Failure[] => {
    const project = projects.find((name) => folderName(name) === path.basename(path.dirname(folder)));
    return project ? [{ kind: 'handoff', id: path.basename(folder), project, code: 'corrupt', message }] : [];
  });
  return { due, unreadable, projectsFound: named.map(({ project }) => project) };
}

function filesOf(folder: string): Map<string, Buffer> {
  try {
    return withTravellingFiles(folder, ({ view, files }) => {
      requireCurrentRedaction(view.manifest);
      const large = files.find(({ name, content }) => content.size > MAX_FILE_BYTES[name]);
      if (!large) return new Map(files.map(({ name, content }) => [name, readRange(content, 0, content.size)]));
      const [size, limit] = [large.content.size, MAX_FILE_BYTES[large.name]].map(withCommas);
      throw new KitError('invalid_input', `Its ${large.name} has ${size} bytes; the limit is ${limit}.`);
    });
  } catch (error) {
    throw withHandoffCure(error, folder);
  }
}

/** A pattern that the user has added since may be for a secret in it, and what is pushed cannot be called back. */
function requireCurrentRedaction(manifest: Manifest): void {
  if (ownRulesInForce() === undefined || !isUnderOtherRules(manifest)) return;
  const cure = commandLine(['handoff', 'build', '--rebuild', manifest.id]);
  throw new KitError(
    'wrong_state',
    `It was stored before your rules of redaction changed. To apply them, run: ${cure}`,
  );
}
