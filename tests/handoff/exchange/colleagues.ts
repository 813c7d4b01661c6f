import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import { EXPORT_FORMAT } from '../../../tools/handoff/exchange/export-format.ts';
import { BLOCK_BYTES, decodeHeader, encodeHeader, paddingOf } from '../../../tools/lib/archive/tar-header.ts';
import { sealJson } from '../../../tools/lib/seal/seal.ts';
import { sha256 } from '../../../tools/lib/seal/sha256.ts';
import { commitFiles } from '../../support/repository.ts';
import { createProject, GOAL } from '../project.ts';
import { createStore } from '../store.ts';

export const RATE = 'export const rate = 19;\n';

/** Two homes with a clone each. The sender's session `aaaa` has made a commit on `tax` and an edit that is uncommitted. */
export function createColleagues(t: TestContext, pushed: Record<string, string> = {}) {
  const sender = createProject(t, (log) => {
    log.user(GOAL);
    log.tool('Edit', { file_path: 'tax.js', old_string: 'export {};', new_string: RATE });
    log.bash('npm test', 0, '# pass 1\n# fail 0');
  });
  const receiver = createStore(t);
  const remote = path.join(sender.folder, 'remote.git');
  commitFiles(sender, pushed);
  sender.git(['clone', '--quiet', '--bare', '.', remote]);
  sender.git(['remote', 'add', 'origin', remote]);
  sender.git(['fetch', '--quiet']);
  sender.git(['config', 'user.name', 'Test Sender']);
  receiver.git(['clone', '--quiet', remote, '.']);
  sender.git(['switch', '--quiet', '--create', 'tax']);
  const head = commitFiles(sender, { 'helper.js': 'helper\n' }, 'Add the helper');
  sender.write('tax.js', RATE);

  const archive = path.join(sender.folder, 'work.tar.gz');
  const send = (...flags: string[]) => sender.succeed('export', 'aaaa', '-o', archive, '--json', ...flags).json();
  return { sender, receiver, head, archive, send };
}

export const read = (...parts: string[]) => fs.readFileSync(path.join(...parts), 'utf8');

export function entriesOf(archive: string) {
  const tar = gunzipSync(fs.readFileSync(archive));
  const entries = new Map<string, Buffer>();
  for (let at = 0; tar[at] !== 0; ) {
    const { name, size } = decodeHeader(tar.subarray(at, at + BLOCK_BYTES));
    entries.set(name, tar.subarray(at + BLOCK_BYTES, at + BLOCK_BYTES + size));
    at += BLOCK_BYTES + size + paddingOf(size);
  }
  return entries;
}

export function archiveOf(entries: Iterable<[string, Buffer]>) {
  const blocks = [...entries].flatMap(([name, content]) => [
    encodeHeader(name, content.length, new Date(0)),
    content,
    Buffer.alloc(paddingOf(content.length)),
  ]);
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK_BYTES)]));
}

/** Changes the index or the patch, and seals the archive anew, as anyone can. */
export function forged(original: Map<string, Buffer>, change: (index) => unknown, patch?: string) {
  const entries = new Map(original);
  const index = JSON.parse(String(entries.get('export.json')));
  if (patch) {
    entries.set('changes/uncommitted.patch', Buffer.from(patch));
    index.changes.patch = { bytes: patch.length, sha256: sha256(patch) };
  }
  change(index);
  return archiveOf(entries.set('export.json', Buffer.from(sealJson(EXPORT_FORMAT, index))));
}
