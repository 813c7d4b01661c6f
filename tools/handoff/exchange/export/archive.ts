import path from 'node:path';
import { findRepository, type Repository } from '../../../git/repository.ts';
import { BLOCK_BYTES } from '../../../lib/archive/tar-header.ts';
import { type AddEntry, writeArchive } from '../../../lib/archive/write-archive.ts';
import { faultOf } from '../../../lib/errors/best-effort.ts';
import { KitError } from '../../../lib/errors/errors.ts';
import { type ByteSource, bufferSource } from '../../../lib/files/byte-source.ts';
import type { Home } from '../../../lib/handoff-root.ts';
import { sealJson } from '../../../lib/seal/seal.ts';
import { withCommas } from '../../../lib/text/wording.ts';
import { renewHandoff } from '../../build/renew.ts';
import { needsRebuilding } from '../../store/edition.ts';
import { foldersOfId } from '../../store/locate.ts';
import { type View, withView } from '../../store/view.ts';
import {
  ARCHIVE_LIMITS,
  BUNDLE,
  EXPORT_FORMAT,
  type ExportedHandoff,
  type ExportIndex,
  entryName,
  INDEX,
} from '../export-format.ts';
import { withTravellingFiles } from '../parcel.ts';
import { type ExportOptions, type ExportSubject, folderFromTop } from './subject.ts';
import { addWork, type Work } from './work.ts';

export interface Archive {
  /** The caller closes it. */
  readonly content: ByteSource;
  /** The handoffs of the chain that it holds. */
  readonly chain: readonly string[];
  readonly work: Work | undefined;
}

export async function packArchive(home: Home, subject: ExportSubject, options: ExportOptions): Promise<Archive> {
  const { repository, payload, from } = subject;
  const folders = [subject.folder, ...(await foldersOfChain(home, subject, options.warn))];
  let handoffs: ExportedHandoff[] = [];
  let work: Work | undefined;
  const content = await writeArchive((unchecked) => {
    const add = withinLimits(unchecked);
    handoffs = folders.map((folder, place) => addHandoff(add, folder, place, repository));
    const fault = faultOf(() => {
      work = repository && addWork(add, repository, payload, options);
    });
    if (fault && options.withChanges) throw fault;
    if (fault) options.warn(`The archive lacks the repository's state. ${fault.message}`);
    const index: ExportIndex = {
      from,
      exportedAt: new Date().toISOString(),
      handoffs,
      repository: work?.repository ?? null,
      changes: work?.changes ?? null,
    };
    add(INDEX, bufferSource(INDEX, Buffer.from(sealJson(EXPORT_FORMAT, index))));
  });
  return { content, chain: handoffs.slice(1).map(({ id }) => id), work };
}

/** Each is put under today's rules of redaction before it leaves. */
async function foldersOfChain(home: Home, { payload }: ExportSubject, warn: ExportOptions['warn']): Promise<string[]> {
  const folders: string[] = [];
  for (const id of new Set(payload.chain.map((link) => link.id).filter((other) => other !== payload.id))) {
    const [folder] = foldersOfId(home, id);
    if (folder === undefined) {
      warn(`${id}, which it continues, is not in the store. What it handed on still travels.`);
      continue;
    }
    if (withView(folder, ({ manifest }) => needsRebuilding(manifest))) await renewHandoff(home, folder, warn);
    folders.push(folder);
  }
  return folders;
}

function addHandoff(add: AddEntry, folder: string, place: number, repository: Repository | undefined): ExportedHandoff {
  return withTravellingFiles(folder, ({ view, files }) => {
    for (const { name, content } of files) add(entryName(place, name), content);
    const { id, seal } = view.manifest;
    const own = place === 0 ? repository : repository && sameRepositoryAround(view, repository);
    return { id, seal, folder: own ? folderFromTop(own) : null, from: view.arrival?.from };
  });
}

function sameRepositoryAround(
  { manifest, arrival }: View,
  { surroundings, commonDir }: Repository,
): Repository | undefined {
  const cwd = (arrival ? arrival.placement?.folder : manifest.session.cwd) ?? '';
  const found = path.isAbsolute(cwd) ? findRepository({ ...surroundings, cwd }) : undefined;
  return found?.commonDir === commonDir ? found : undefined;
}

/** What no import would take is not written. */
function withinLimits(add: AddEntry): AddEntry {
  const { maxBytes, maxEntries, maxBytesOf } = ARCHIVE_LIMITS;
  let [total, entries] = [BLOCK_BYTES, 0];
  return (name, content) => {
    total += content.size + 2 * BLOCK_BYTES;
    const limit = maxBytesOf(name) ?? 0;
    if (content.size > limit) {
      const cure = name === BUNDLE ? ' Push the commits first.' : '';
      throw new KitError(
        'invalid_input',
        `${name} would have ${withCommas(content.size)} bytes; the limit is ${withCommas(limit)}.${cure}`,
      );
    }
    if (total > maxBytes || ++entries > maxEntries) {
      const limits = `${withCommas(maxBytes)} bytes or ${withCommas(maxEntries)} files`;
      throw new KitError('invalid_input', `The archive would unpack to more than the limit of ${limits}.`);
    }
    add(name, content);
  };
}
