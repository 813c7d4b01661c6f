import path from 'node:path';
import { relayHeads } from '../handoff/relay/journal/locate.ts';
import { handoffFolders } from '../handoff/store/catalog.ts';
import { MANIFEST } from '../handoff/store/manifest.ts';
import { stampOfFile } from '../lib/files/stamp.ts';
import { sha256 } from '../lib/seal/sha256.ts';
import { allRepositoryFolders } from '../review/store/layout.ts';
import { reviewFoldersIn } from '../review/store/locate.ts';
import { ledgerIn } from '../review/store/read.ts';
import type { Panel } from './panel.ts';

/** Each stamp differs whenever something of its kind has changed. The page asks often, and reloads only then. */
export interface Pulse {
  readonly folder: string;
  readonly stamps: { readonly reviews: string; readonly handoffs: string; readonly settings: string };
}

/** Every change is committed by replacing a head or a manifest, so those files alone tell. */
export function readPulse(panel: Panel): Pulse {
  const home = panel.home();
  const heads = reviewFoldersIn(allRepositoryFolders(home)).map((folder) => ledgerIn(folder).headFile);
  const manifests = handoffFolders(home).map((folder) => path.join(folder, MANIFEST));
  return {
    folder: home.cwd,
    stamps: {
      reviews: `${stampOf(heads)}.${panel.reviewers.changes}`,
      handoffs: `${stampOf([...manifests, ...relayHeads(home)])}.${panel.starts.changes}`,
      settings: sha256(JSON.stringify(home.config)),
    },
  };
}

function stampOf(files: readonly string[]): string {
  return sha256(files.map((file) => `${file} ${stampOfFile(file)}`).join('\n'));
}
