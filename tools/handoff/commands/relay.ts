import { canLaunch } from '../../harnesses/contract/harness.ts';
import { HARNESSES } from '../../harnesses/index.ts';
import { type Context, defineVerb, type Options, type Outcome } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { readUserText } from '../../lib/files/user-file.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { sizeOf } from '../../lib/text/budget.ts';
import { printable } from '../../lib/text/printable.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { parseAgents } from '../relay/agents.ts';
import type { RelaySettings } from '../relay/journal/events.ts';
import { repairRelay } from '../relay/journal/repair.ts';
import type { RelayState } from '../relay/journal/state.ts';
import { RELAY_VARIABLE } from '../relay/leg/launch.ts';
import { describeRelay, findRelayId, readRelay } from '../relay/relay.ts';
import { type RelayRequest, rehearseRelay, resumeRelay, startRelay } from '../relay/start.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';
import { audienceAt } from './relay-audience.ts';
import { accountOf, describeRepair, reportRelayRehearsal } from './relay-report.ts';
import { requiredKinds } from './required-kinds.ts';
import { isPersonWatching } from './watched.ts';

const MAX_TASK_BYTES = 64_000;
const STOPPED_UNFINISHED = 6;
const USUAL: RelaySettings = {
  agents: [],
  headless: false,
  allowEdits: false,
  untilGate: false,
  require: [],
  wait: false,
  maxLegs: 8,
};

const OPTIONS = {
  agents: {
    type: 'string',
    value: 'A,B',
    help: 'The agents in the order in which they take over, each HARNESS[:MODEL]',
  },
  prompt: {
    type: 'string',
    value: 'TEXT',
    help: 'The task, or - for stdin. With --resume, more words, such as an answer',
  },
  from: { type: 'string', value: 'ID', help: 'Go on from this session or handoff, in its folder' },
  cwd: { type: 'string', value: 'DIR', help: 'Work in this folder instead' },
  headless: { type: 'boolean', help: 'Run each leg unattended, with the rights that its own settings give it' },
  'allow-edits': { type: 'boolean', help: 'Let headless agents edit the folder, whatever their own settings say' },
  'until-gate': { type: 'boolean', help: 'Send back an agent that says "done" while the gate disagrees' },
  require: {
    type: 'string',
    value: 'KINDS',
    multiple: true,
    help: 'What that gate requires: test, lint, types, build',
  },
  wait: { type: 'boolean', help: 'When all are limited, sleep until the earliest stated reset' },
  'max-legs': { type: 'integer', value: 'N', min: 1, help: `Stop after this many legs (default ${USUAL.maxLegs})` },
  'dry-run': { type: 'boolean', help: 'Check the agents, and print what the first would be sent' },
  resume: { type: 'boolean', help: 'Go on with a relay that stopped or was killed' },
  status: { type: 'boolean', help: "Only print a relay's account" },
  repair: { type: 'boolean', help: "Keep what is intact of a relay's damaged journal" },
} as const;

type Given = Options<typeof OPTIONS>;

const ONLY_TO_START: readonly string[] = ['from', 'cwd', 'dry-run'];

const exampleAgents = HARNESSES.filter(canLaunch)
  .slice(0, 2)
  .map(({ name }) => name)
  .join(',');

export const verb = defineVerb({
  usage: '--agents A,B (--prompt TEXT | --from ID) [OPTIONS] | (--resume | --status | --repair) [RELAY]',
  description: `Keeps a task going past usage limits. When an agent's quota runs out, the next takes over from its sealed
handoff, in the same folder. A passing fault is retried, a full context goes on in a fresh session, and any other
failure or a question stops the relay. Without --headless each leg is the agent's own interface. RELAY is a relay's id
or one of its handoffs'; without it, the latest relay here is meant.`,
  positionals: ['[RELAY]'],
  options: OPTIONS,
  examples: [
    `handoff relay --agents ${exampleAgents} --prompt "Fix the failing tests." --headless --until-gate`,
    `handoff relay --agents ${exampleAgents} --from 9f37`,
    'handoff relay --resume --wait',
  ],
  exitCodes: {
    ...EXIT_CODES_WITH_ID,
    0: 'Finished',
    1: 'An agent failed or is not installed, another relay is at work here, or the journal is damaged',
    [STOPPED_UNFINISHED]: 'Stopped unfinished: the account says why, and how to go on',
  },
  async run({ options, positionals: [reference], json, surroundings, io }) {
    checkCombination(options, reference);
    const home = findHome(surroundings);
    if (options.status) {
      const relay = readRelay(home, reference);
      return { text: accountOf(relay), json: relay };
    }
    if (options.repair) {
      const repair = await repairRelay(home, findRelayId(home, reference));
      return { text: describeRepair(repair), json: repair };
    }
    if (home.env[RELAY_VARIABLE]) {
      throw new KitError('usage', `This runs in a leg of ${home.env[RELAY_VARIABLE]}, and a leg cannot run a relay.`);
    }

    const words = options.prompt === undefined ? null : readWords(options.prompt, { surroundings, io });
    const canOpenInterfaces = options['dry-run'] || (!json && isPersonWatching(home, io));
    const revise = (earlier: RelaySettings): RelaySettings => settingsFrom(options, earlier, canOpenInterfaces);
    if (options.resume) {
      return outcomeOf(await resumeRelay(home, findRelayId(home, reference), { revise, note: words }, audienceAt(io)));
    }
    const origin = words === null ? { from: options.from ?? '' } : { task: words };
    const request: RelayRequest = { origin, cwd: options.cwd, settings: revise(USUAL) };
    if (options['dry-run']) return reportRelayRehearsal(request.settings, await rehearseRelay(home, request, io.warn));
    return outcomeOf(await startRelay(home, request, audienceAt(io)));
  },
});

function checkCombination(options: Given, reference: string | undefined): void {
  const given = Object.entries(options).flatMap(([name, value]) =>
    name in OPTIONS && value !== undefined && value !== false && [value].flat().length > 0 ? name : [],
  );
  const action = (['status', 'repair', 'resume'] as const).find((name) => options[name]);
  const stray = given.find((name) => name !== action && (action !== 'resume' || ONLY_TO_START.includes(name)));
  if (action && stray) throw new KitError('usage', `--${stray} does not go with --${action}.`);
  if (action) return;
  if (reference !== undefined) {
    throw new KitError(
      'usage',
      `Unexpected "${reference}". A task goes after --prompt, and a relay's id after --resume.`,
    );
  }
  if (options.agents === undefined) throw new KitError('usage', `Name the agents, as in --agents ${exampleAgents}.`);
  if ((options.prompt === undefined) === (options.from === undefined)) {
    throw new KitError('usage', 'Give either --prompt TEXT or --from ID.');
  }
}

/** What is not given stays as it was. */
function settingsFrom(options: Given, earlier: RelaySettings, canOpenInterfaces: boolean): RelaySettings {
  const settings = {
    agents: options.agents === undefined ? earlier.agents : parseAgents(options.agents),
    headless: options.headless || earlier.headless,
    allowEdits: options['allow-edits'] || earlier.allowEdits,
    untilGate: options['until-gate'] || earlier.untilGate,
    require: options.require.length > 0 ? requiredKinds(options.require) : earlier.require,
    wait: options.wait || earlier.wait,
    maxLegs: options['max-legs'] ?? earlier.maxLegs,
  };
  if (settings.require.length > 0 && !settings.untilGate) throw new KitError('usage', '--require needs --until-gate.');
  if (settings.allowEdits && !settings.headless) throw new KitError('usage', '--allow-edits needs --headless.');
  if (settings.headless || canOpenInterfaces) return settings;
  const cause = "Off a terminal, inside an agent or with --json, nobody would see an agent's own interface.";
  throw new KitError('usage', `${cause} Give --headless to run the legs unattended.`);
}

/** The words are redacted for the journal. The first leg gets the redacted text too, so that all legs get the same. */
function readWords(prompt: string, context: Context): string {
  const typed = prompt === '-' ? readUserText('-', { code: 'usage', namedIn: context }) : prompt;
  const plain = printable(typed).trim();
  if (plain === '') throw new KitError('usage', 'The prompt is empty.');
  if (sizeOf(plain) > MAX_TASK_BYTES) {
    const sizes = `The prompt has ${withCommas(sizeOf(plain))} bytes; at most ${withCommas(MAX_TASK_BYTES)} are allowed.`;
    throw new KitError('usage', `${sizes} Put the rest in a file, and name that.`);
  }
  const words = redact(plain);
  if (words !== plain) context.io.warn('The prompt holds what looks like a secret. The agents get it redacted.');
  return words;
}

function outcomeOf(state: RelayState): Outcome {
  const relay = describeRelay(state);
  const exitCode = relay.status === 'finished' ? 0 : relay.status === 'failed' ? 1 : STOPPED_UNFINISHED;
  return { text: accountOf(relay), json: relay, exitCode };
}
