import fs from 'node:fs';
import path from 'node:path';
import type { IntakeOptions, Parcel } from '../../../tools/handoff/exchange/take-in.ts';
import { takeIn } from '../../../tools/handoff/exchange/take-in.ts';
import { MANIFEST_FORMAT } from '../../../tools/handoff/store/manifest.ts';
import { openFile } from '../../../tools/lib/files/byte-source.ts';
import { findHome } from '../../../tools/lib/handoff-root.ts';
import { EMPTY_LEDGER } from '../../../tools/lib/ledger/chain.ts';
import { LedgerWriter } from '../../../tools/lib/ledger/writer.ts';
import { writeSealed } from '../../../tools/lib/seal/seal.ts';
import { sha256 } from '../../../tools/lib/seal/sha256.ts';
import type { Sandbox } from '../../support/sandbox.ts';

export const parcelOf = (folder: string): Parcel => ({
  label: 'theirs',
  open: (name) => (fs.existsSync(path.join(folder, name)) ? openFile(path.join(folder, name)) : undefined),
});

export function receive({ surroundings }: Sandbox, folders: string[], options: Partial<IntakeOptions> = {}) {
  const sender = { from: 'Test Sender <sender@example.com>', via: 'sync', source: 'origin' } as const;
  return takeIn(findHome(surroundings), folders.map(parcelOf), { sender, ...options });
}

/** Changes a handoff and seals it anew, as anyone can. */
export function forge(folder: string, { manifest = (_) => {}, records = (_) => {}, files = {} }) {
  const file = (name: string) => path.join(folder, name);
  const content = JSON.parse(fs.readFileSync(file('manifest.json'), 'utf8'));
  const lines = fs.readFileSync(file('timeline.jsonl'), 'utf8').trim().split('\n');
  const parsed = lines.map((line) => ({ ...JSON.parse(line), seq: undefined, hash: undefined }));
  records(parsed);
  const writer = new LedgerWriter(file('timeline.jsonl'), EMPTY_LEDGER);
  for (const record of parsed) writer.append(record);
  content.timeline.ledger = writer.sync();
  writer.close();
  for (const [name, text] of Object.entries<string>(files)) fs.writeFileSync(file(name), text);
  for (const name of Object.keys(content.files)) {
    const bytes = fs.readFileSync(file(name));
    content.files[name] = { bytes: bytes.length, sha256: sha256(bytes) };
  }
  manifest(content);
  writeSealed(file('manifest.json'), MANIFEST_FORMAT, content);
}
