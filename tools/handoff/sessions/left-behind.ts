import { messageOf } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { renewHandoff } from '../build/renew.ts';
import { readArrival } from '../store/arrival.ts';
import type { HandoffEntry } from '../store/catalog.ts';
import { needsRebuilding } from '../store/edition.ts';
import { readManifest } from '../store/manifest.ts';
import type { CaptureReport } from './capture.ts';

export interface LeftBehind {
  /** The stored handoffs that no harness has a session for. */
  readonly handoffs: readonly HandoffEntry[];
  /** Whether one whose session ran in this folder is meant. Without it, all are. */
  readonly contains?: (cwd: string) => boolean;
  /** The `builtAt` of each folder that was found to be of today's edition, so that its manifest is read only once. */
  readonly stamps: Map<string, string>;
}

/** Upgrades those that an earlier edition made, or that lack the user's rules of redaction, going on past one that fails. */
export async function upgradeLeftBehind(
  home: Home,
  { handoffs, contains, stamps }: LeftBehind,
): Promise<Pick<CaptureReport, 'built' | 'failed'>> {
  const built: CaptureReport['built'] = [];
  const failed: CaptureReport['failed'] = [];
  for (const { id, harness, folder, builtAt } of handoffs) {
    if (stamps.get(folder) === builtAt) continue;
    try {
      const manifest = readManifest(folder);
      if (!manifest || !needsRebuilding(manifest) || readArrival(folder)) {
        stamps.set(folder, builtAt);
        continue;
      }
      const { cwd } = manifest.session;
      if (contains && (cwd === undefined || !contains(cwd))) continue;
      // It may be another project's, whose checks our config does not name.
      const settings = { ...home.config.settings, checks: manifest.configuredChecks };
      const warnings: string[] = [];
      const itsHome = { ...home, config: { ...home.config, settings } };
      const result = await renewHandoff(itsHome, folder, (warning) => warnings.push(warning));
      built.push({ ...result, warnings: [...warnings, ...result.warnings] });
    } catch (error) {
      failed.push({ id, harness, message: messageOf(error) });
    }
  }
  return { built, failed };
}
