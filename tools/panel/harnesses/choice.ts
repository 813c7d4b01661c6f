import { canLaunch, type Harness } from '../../harnesses/contract/harness.ts';
import type { HarnessProgram } from '../../harnesses/contract/program.ts';
import { isInstalled } from '../../harnesses/launch/run.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';

/** What a form needs to offer a harness, with its model and effort. */
export interface HarnessChoice extends Pick<Harness, 'name' | 'title'>, Pick<HarnessProgram, 'efforts' | 'modelForm'> {
  /** One that cannot be launched is given its prompt by hand, and takes no model or effort. */
  readonly canLaunch: boolean;
  readonly installed: boolean;
}

export async function describeHarness(harness: Harness, surroundings: Surroundings): Promise<HarnessChoice> {
  const { efforts = [], modelForm = 'none' } = (await harness.program?.()) ?? {};
  return {
    name: harness.name,
    title: harness.title,
    canLaunch: canLaunch(harness),
    installed: isInstalled(harness, surroundings),
    efforts,
    modelForm,
  };
}
