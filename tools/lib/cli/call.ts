import { redactingFor } from '../redaction/scope.ts';
import { checkArguments } from './arguments.ts';
import type { Answer, Call, Context, OptionSpecs, Verb } from './verb.ts';

/** Calls a verb in this process, with data in the place of words. Its outcome is not printed, and a failure is thrown. */
export function callVerb<Specs extends OptionSpecs, Result extends Answer>(
  verb: Verb<Specs, Result>,
  call: NoInfer<Call<Specs>>,
  { surroundings, io, ownProcess }: Context,
): Result {
  return redactingFor(surroundings, () => verb.run({ ...checkArguments(verb, call), surroundings, io, ownProcess }));
}
