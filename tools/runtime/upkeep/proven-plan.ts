import fs from 'node:fs';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { asObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { readSealed, type Sealed, sealOf, unlessCorrupt } from '../../lib/seal/seal.ts';
import { type Plan, readPlanFile } from '../jobs/plan.ts';
import { type Checkpoint, firstSealOf, isNamed, type JobFiles, SEALED_PLAN } from '../jobs/store.ts';
import { statsOf } from '../policy/paths.ts';

/**
 * The plan that the job was started with, where a seal shows it to be that. Its commands will be run, so nothing is
 * guessed: a damaged one is rebuilt, from its own text or from the user's file, only to the very hash that it had.
 */
export function provenPlan(
  files: JobFiles,
  checkpoint: Checkpoint | undefined,
): { readonly plan: Sealed<Plan>; readonly isRebuilt: boolean } | undefined {
  const fits = (plan: Sealed<Plan>): boolean =>
    checkpoint ? firstSealOf(plan) === checkpoint.plan_seal : isNamed(files, plan.session);
  const intact = unlessCorrupt(() => readSealed<Plan>(files.plan, SEALED_PLAN));
  if (intact) return fits(intact) ? { plan: intact, isRebuilt: false } : undefined;

  const text = unlessMissing(() => fs.readFileSync(files.plan, 'utf8')) ?? '';
  const legible = asObject(tryParseJson(text.trim()));
  for (const content of [legible, { ...legible, steps: stepsInUsersFile(legible) }]) {
    const seal = sealOf(SEALED_PLAN, content);
    // The cast is safe: the plan is returned only if its hash is that of the original.
    const plan = { ...content, seal } as unknown as Sealed<Plan>;
    if ([legible.seal, checkpoint?.plan_seal].includes(seal) && fits(plan)) return { plan, isRebuilt: true };
  }
  return undefined;
}

function stepsInUsersFile({ file }: JsonObject): unknown {
  return typeof file === 'string' && statsOf(file)?.isFile() ? unlessFaulty(() => readPlanFile(file)) : undefined;
}
