import path from 'node:path';
import { relayRepairCommand } from '../../handoff/relay/journal/journal.ts';
import { storedRelays } from '../../handoff/relay/journal/locate.ts';
import { handoffFolders } from '../../handoff/store/catalog.ts';
import { identify } from '../../handoff/store/locate.ts';
import { verifyFolder } from '../../handoff/store/verify.ts';
import { damageToChoices } from '../../lib/config/choices.ts';
import { TRUSTED_ROOTS } from '../../lib/config/trust.ts';
import { asKitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { cureSentence, describeDamage } from '../../lib/seal/seal.ts';
import { CONSENT } from '../../qa/consent.ts';
import { allRepositoryFolders } from '../../review/store/layout.ts';
import { reviewFoldersIn } from '../../review/store/locate.ts';
import { repairCommand } from '../../review/store/read.ts';
import { findReviewDamage } from '../../review/verify.ts';
import type { Fault } from '../cures.ts';

export function damagedHandoffs(home: Home): Fault[] {
  return faultsIn(handoffFolders(home), (folder) => {
    const result = verifyFolder(identify(folder));
    if (result.ok) return undefined;
    const { id, file, reason, cure } = result;
    if (!cure) return { problem: `Handoff ${id} cannot be read.`, cure: reason };
    return { problem: `Handoff ${id} is damaged: ${file}: ${reason}.`, cure: cureSentence(cure) };
  });
}

export function damagedRelays(home: Home): Fault[] {
  return storedRelays(home).flatMap(({ id, fault }) => {
    if (!fault) return [];
    if (fault.code !== 'corrupt') return { problem: `Relay ${id} cannot be read.`, cure: fault.message };
    return { problem: `Relay ${id} is damaged: ${describeDamage(fault)}.`, cure: cureSentence(relayRepairCommand(id)) };
  });
}

export function damagedReviews(home: Home): Fault[] {
  return faultsIn(reviewFoldersIn(allRepositoryFolders(home)), (folder) => {
    const [id, damage] = [path.basename(folder), findReviewDamage(home, folder)];
    return (
      damage && {
        problem: `Review ${id} is damaged: ${describeDamage(damage)}.`,
        cure: cureSentence(repairCommand(id)),
      }
    );
  });
}

export function damagedChoices(home: Home): Fault[] {
  return [CONSENT, TRUSTED_ROOTS].flatMap((kind) =>
    faultsIn([kind.name], () => {
      const damage = damageToChoices(kind, home);
      return (
        damage && {
          problem: `A file of your choices is damaged: ${describeDamage(damage)}.`,
          cure: cureSentence(kind.cure),
        }
      );
    }),
  );
}

/** One that cannot even be looked at does not hide the others. One that was removed meanwhile is no fault. */
function faultsIn(places: readonly string[], check: (place: string) => Fault | undefined): Fault[] {
  return places.flatMap((place) => {
    try {
      return check(place) ?? [];
    } catch (error) {
      const fault = asKitError(error);
      if (!fault) throw error;
      return fault.code === 'not_found' ? [] : { problem: `${place} cannot be read.`, cure: fault.message };
    }
  });
}
