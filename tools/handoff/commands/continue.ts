import { canLaunch, type Harness } from '../../harnesses/contract/harness.ts';
import type { HarnessProgram } from '../../harnesses/contract/program.ts';
import { HARNESSES, requireHarness } from '../../harnesses/index.ts';
import { programFor } from '../../harnesses/launch/plan.ts';
import { ask } from '../../lib/cli/ask.ts';
import type { Io } from '../../lib/cli/io.ts';
import { defineVerb, type Options } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { findHome, type Home } from '../../lib/handoff-root.ts';
import { planByHand, takesPromptByHand } from '../continuation/by-hand.ts';
import { deliver, type Mode, rehearse } from '../continuation/deliver.ts';
import { prepareContinuation } from '../continuation/prepare.ts';
import { checkNote, MAX_NOTE_CHARS, renderPrompt } from '../continuation/prompt.ts';
import { findSubject } from '../continuation/refresh.ts';
import { address, programOfTarget, promptFolder, requireNativeWriter, savePlan } from '../continuation/start.ts';
import { reportByHand, reportByHandRehearsal, reportDelivery, reportRehearsal } from './continue-report.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';
import { isPersonWatching } from './watched.ts';

/** The JSON without --to. */
export interface PrintedPrompt {
  readonly id: string;
  readonly cwd: string;
  readonly prompt: string;
}

const OPTIONS = {
  to: { type: 'string', value: 'HARNESS', help: describeTargets() },
  for: { type: 'string', value: 'HARNESS', help: 'Only print the prompt, made safe to paste into that harness' },
  model: {
    type: 'string',
    value: 'M',
    help: "Its model, as provider/model where it has providers (within one harness: the source's)",
  },
  effort: { type: 'string', value: 'E', help: 'Its reasoning effort' },
  note: {
    type: 'string',
    value: 'TEXT',
    help: `Your own words for the next agent, at most ${MAX_NOTE_CHARS} characters`,
  },
  native: { type: 'boolean', help: 'Write a session that the harness resumes as its own history' },
  headless: { type: 'boolean', help: 'Run one unattended turn that may edit the folder, and print the reply' },
  'no-launch': { type: 'boolean', help: 'Only print the command that starts or resumes it' },
  'dry-run': { type: 'boolean', help: 'Print what would be sent and run; write to no harness' },
  summarize: { type: 'boolean', help: 'Add a summary by the source harness (one model call, at most 15 s)' },
  cwd: { type: 'string', value: 'DIR', help: "Go on in this folder instead of the session's own" },
} as const;

const NEED_A_TARGET = ['model', 'effort', 'native', 'headless', 'no-launch'] as const;

const [exampleSource = '', exampleTarget = ''] = HARNESSES.map(({ name }) => name);

export const verb = defineVerb({
  usage: '[ID] [--to HARNESS] [OPTIONS] [-- ARGS]',
  description: `Carries a session on in a fresh one: the brief, the repository as it is now, and what has drifted since.
Without ID it takes the calling session inside a harness, else this repository's latest. Without --to it prints the
prompt. Off a terminal it starts nothing unless --headless is given, and prints the command to paste. ARGS go to the
harness. For one that cannot be started with a message, it saves the prompt and prints a line to give to that agent.`,
  positionals: ['[ID]'],
  takesRest: true,
  options: OPTIONS,
  examples: [
    `handoff continue --to ${exampleTarget}`,
    `handoff continue 9f37 --to ${exampleSource} --native --note "Start with the failing test."`,
    'handoff continue > prompt.md',
  ],
  exitCodes: {
    ...EXIT_CODES_WITH_ID,
    0: "Done. After a session at the terminal, the exit code is the harness's own",
    1: 'The handoff is damaged, or the harness is not installed or failed',
    3: 'The prefix fits several ids, or it cannot tell which session is calling',
    4: "No such session, or the session's folder is gone",
  },
  async run({ options, positionals: [id], rest: extraArgs, json, surroundings, io }) {
    const { model, effort, note, native, 'dry-run': isDryRun } = options;
    checkCombination(options, extraArgs);
    const harness = options.to === undefined ? undefined : requireHarness(options.to);
    if (harness) await programOfTarget({ harness, model, effort, extraArgs });
    if (harness && options.headless) await programFor(harness);
    if (harness && native) await requireNativeWriter(harness);
    const reader = await programReading(options.for);
    if (options.summarize && isDryRun) io.warn('A dry run calls no harness, so it has no summary.');

    const home = findHome(surroundings);
    const isWatched = !json && isPersonWatching(home, io);
    const mode = chooseMode(options, isWatched);
    const subject = await findSubject(home, id, io.warn);
    const { why, session } = subject;
    if (why && session) io.inform(`Taking ${why}: ${session.harness.name} ${session.id}, "${session.title}".`);
    const continuation = await prepareContinuation(home, subject, {
      cwd: options.cwd,
      whenFolderIsGone: harness && ((gone) => chooseNewFolder(io, gone, home, isWatched)),
      summarize: options.summarize && !isDryRun,
      native,
      warn: io.warn,
    });
    if (!harness) {
      const { origin, cwd } = continuation;
      const neutralise = (text: string): string => reader?.neutralise(text, { ...home, cwd }) ?? text;
      const prompt = renderPrompt(home, continuation, { note, neutralise });
      return { text: prompt, json: { id: origin.id, cwd, prompt } satisfies PrintedPrompt };
    }

    const delivery = await address(home, continuation, { harness, model, effort, note, extraArgs }, io.warn);
    if (!native && mode !== 'headless' && (await takesPromptByHand(harness))) {
      if (isDryRun) return reportByHandRehearsal(delivery, await planByHand(delivery, promptFolder(home, delivery)));
      return reportByHand(io, delivery, await savePlan(home, delivery, planByHand, io.warn));
    }
    const how = { mode, native, warn: io.warn };
    if (isDryRun) return reportRehearsal(delivery, await rehearse(home, delivery, how));
    if (mode === 'headless') io.inform(`Running ${harness.title} in ${continuation.cwd}.`);
    return reportDelivery(io, delivery, mode, await deliver(home, delivery, how));
  },
});

/** The harness named by `--for`. Its program knows which text in a prompt it would act on. */
async function programReading(name: string | undefined): Promise<HarnessProgram | undefined> {
  return name === undefined ? undefined : requireHarness(name).program?.();
}

function describeTargets(): string {
  const namesOf = (harnesses: readonly Harness[]): string => harnesses.map(({ name }) => name).join(', ');
  const byHand = HARNESSES.filter((harness) => !canLaunch(harness));
  return namesOf(HARNESSES.filter(canLaunch)) + (byHand.length > 0 ? `; by hand: ${namesOf(byHand)}` : '');
}

function checkCombination(options: Options<typeof OPTIONS>, extraArgs: readonly string[]): void {
  checkNote(options.note);
  const orphan = NEED_A_TARGET.find((name) => options[name] !== undefined && options[name] !== false);
  if (options.to === undefined && (orphan || extraArgs.length > 0)) {
    throw new KitError('usage', `${orphan ? `--${orphan}` : 'What follows --'} needs --to HARNESS.`);
  }
  if (options.to !== undefined && options.for !== undefined)
    throw new KitError('usage', 'Give --to or --for, not both.');
  if (options.headless && options['no-launch']) {
    throw new KitError('usage', 'Give --headless or --no-launch, not both.');
  }
}

function chooseMode(options: Options<typeof OPTIONS>, isWatched: boolean): Mode {
  if (options.headless) return 'headless';
  return isWatched && !options['no-launch'] ? 'terminal' : 'command';
}

function chooseNewFolder(io: Io, gone: string, home: Home, isWatched: boolean): string {
  const problem = `The session's folder ${gone} no longer exists.`;
  if (!isWatched) throw new KitError('not_found', `${problem} Say where the work goes on with --cwd DIR.`);
  return ask(io, `${problem} Where does the work go on?`, home.cwd);
}
