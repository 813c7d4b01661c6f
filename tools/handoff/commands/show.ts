import type { Io } from '../../lib/cli/io.ts';
import { defineVerb, type Options } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { findHome, type Home } from '../../lib/handoff-root.ts';
import { commandLine } from '../../lib/text/wording.ts';
import type { TurnClass } from '../../transcript/turn.ts';
import { MIN_BRIEF_BYTES } from '../brief/limits.ts';
import { SECTIONS, type Section } from '../brief/sections.ts';
import type { Payload } from '../payload.ts';
import { isOutdated } from '../store/edition.ts';
import { locateHandoff } from '../store/locate.ts';
import type { Manifest } from '../store/manifest.ts';
import { parseTurnList, type TurnSelection } from '../store/select-turns.ts';
import { hasCurrentFiles, readBrief, readPayload, type View, withView } from '../store/view.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';
import { printTurns, printTurnsAsJson, warnOfLoss } from './show-turns.ts';

export interface WholeHandoff extends Pick<Manifest, 'id' | 'project' | 'revision'> {
  readonly folder: string;
  readonly brief: string;
  readonly payload: Payload;
}

const OPTIONS = {
  turns: { type: 'string', value: 'LIST', help: 'These turns: 7, 7..9, 7.. or ..9, or several, as in 1,34,50..52' },
  talk: { type: 'boolean', help: 'What the user and the agent said, without tools' },
  tools: { type: 'boolean', help: 'Tool calls and their results' },
  user: { type: 'boolean', help: 'All that the user said' },
  last: { type: 'integer', value: 'N', min: 1, help: 'Only the last N of those turns, or of the conversation' },
  section: { type: 'string', value: 'NAMES', help: 'These parts of the brief with nothing cut, as in files,checks' },
  'max-bytes': { type: 'integer', value: 'N', min: MIN_BRIEF_BYTES, help: 'Write the brief anew for this size' },
  whole: { type: 'boolean', help: 'With --json: the brief, the payload, the revision and the folder, as one value' },
} as const;

export const verb = defineVerb({
  usage: 'ID [--turns LIST] [--talk] [--tools] [--user] [--last N] [--section NAMES] [--max-bytes N] [--whole]',
  description: `Prints a handoff's brief, or with --json its payload. --turns, --talk, --tools, --user and --last print turns,
whole. --talk and --last leave out abandoned turns, unless --turns names them.`,
  positionals: ['ID'],
  options: OPTIONS,
  examples: [
    'handoff show 9f37',
    'handoff show 9f37 --turns 1,34,50..52',
    'handoff show 9f37 --talk --last 10',
    'handoff show 9f37 --json | jq .commands',
  ],
  exitCodes: EXIT_CODES_WITH_ID,
  async run({ options, positionals: [id = ''], json, surroundings, io }) {
    const selection = selectionOf(options);
    const maxBytes = options['max-bytes'];
    if (maxBytes !== undefined && (selection || json))
      throw new KitError('usage', '--max-bytes applies only to the brief.');
    const sections = options.section?.split(',').map(asSection);
    if (sections && (selection || json || maxBytes !== undefined))
      throw new KitError('usage', '--section takes no other option.');
    if (options.whole && (selection || !json))
      throw new KitError('usage', '--whole takes --json, and no other option.');

    const home = findHome(surroundings);
    const { folder } = locateHandoff(home, id);
    if (options.whole) return { json: await loadWhole(home, folder) };
    if (selection) return withView(folder, (view) => (json ? printTurnsAsJson : printTurns)(io, view, selection));
    if (json) return { json: await loadPayload(folder) };
    if (maxBytes === undefined && !sections) {
      const sealed = withView(folder, (view) => (view.arrival ? undefined : sealedBrief(io, view)));
      return { text: sealed ?? (await loadWhole(home, folder)).brief };
    }
    const { renderBrief, renderSections } = await import('../brief/brief.ts');
    const payload = await loadPayload(folder);
    if (maxBytes !== undefined) return { text: renderBrief(payload, maxBytes, home) };
    withView(folder, (view) => warnOfLoss(io, view));
    return { text: renderSections(payload, sections ?? []) || 'The brief has nothing there.' };
  },
});

/** `undefined` where no option asks for turns. */
function selectionOf({ turns, talk, tools, user, last }: Options<typeof OPTIONS>): TurnSelection | undefined {
  const ranges = turns === undefined ? undefined : parseTurnList(turns);
  const classes: TurnClass[] = [];
  if (user || talk) classes.push('USER');
  if (talk) classes.push('AGENT');
  if (tools) classes.push('TOOL');
  if (!ranges && classes.length === 0 && last === undefined) return undefined;
  return { ranges, classes, last, onlyLive: !ranges && (talk || last !== undefined) };
}

function asSection(name: string): Section {
  const section = SECTIONS.find((known) => known === name);
  if (section) return section;
  throw new KitError('usage', `--section takes ${SECTIONS.join(', ')}, but got "${name}".`);
}

/** The digest's code is loaded only for a handoff that needs it. */
async function loadPayload(folder: string): Promise<Payload> {
  const stored = withView(folder, (view) => (hasCurrentFiles(view) ? readPayload(view) : undefined));
  if (stored) return stored;
  const { currentPayload, restatingFormat } = await import('../build/current-payload.ts');
  const format = await restatingFormat(folder);
  return withView(folder, (view) => currentPayload(view, format));
}

/** The brief and the payload are of one revision, which two calls could not promise. */
async function loadWhole(home: Home, folder: string): Promise<WholeHandoff> {
  const { readCurrentHandoff } = await import('../build/current-handoff.ts');
  const { manifest, brief, payload } = await readCurrentHandoff(home, folder);
  const { id, project, revision } = manifest;
  return { id, project, revision, folder, brief, payload };
}

function sealedBrief(io: Io, view: View): string {
  const brief = readBrief(view);
  if (isOutdated(view.manifest)) {
    io.inform(
      `An earlier release wrote this brief. Renew it with: ${commandLine(['handoff', 'build', view.manifest.id])}`,
    );
  }
  return brief;
}
