import type { Harness } from '../harnesses/contract/harness.ts';
import type { HarnessProgram } from '../harnesses/contract/program.ts';
import { isInstalled } from '../harnesses/launch/run.ts';
import type { Surroundings } from '../lib/places/user-folders.ts';

/** What a form needs to offer a harness, with its model and effort. */
export interface HarnessChoice extends Pick<Harness, 'name' | 'title'>, Pick<HarnessProgram, 'efforts' | 'modelForm'> {
  readonly installed: boolean;
}

export async function describeHarness(harness: Harness, surroundings: Surroundings): Promise<HarnessChoice> {
  const { efforts, modelForm } = await harness.program();
  return {
    name: harness.name,
    title: harness.title,
    installed: isInstalled(harness, surroundings),
    efforts,
    modelForm,
  };
}
