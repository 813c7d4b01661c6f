import { inform, printText } from '../../lib/cli/output.ts';
import { defineVerb, type Outcome } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { commandLine } from '../../lib/wording.ts';
import { MIN_BRIEF_BYTES } from '../brief/limits.ts';
import type { Payload } from '../payload.ts';
import { isOutdated } from '../store/edition.ts';
import { locateHandoff } from '../store/locate.ts';
import { readBrief, readPayload, type View, withView } from '../store/view.ts';
import { formatTurn, parseTurnRange, selectTurns, type TurnSelection } from '../turns.ts';
import { EXIT_CODES_WITH_ID } from './exit-codes.ts';

export const verb = defineVerb({
  usage: 'ID [--turns A..B] [--tools] [--user] [--max-bytes N]',
  description: "Prints a handoff's brief, or with --json its payload. --turns, --tools and --user print turns, whole.",
  positionals: ['ID'],
  options: {
    turns: { type: 'string', value: 'A..B', help: 'These turns: 7, 7..9, 7.. or ..9' },
    tools: { type: 'boolean', help: 'Tool calls and their results' },
    user: { type: 'boolean', help: 'All that the user said' },
    'max-bytes': { type: 'integer', value: 'N', min: MIN_BRIEF_BYTES, help: 'Write the brief anew for this size' },
  },
  examples: ['handoff show 9f37', 'handoff show 9f37 --turns 12..15', 'handoff show 9f37 --json | jq .commands'],
  exitCodes: EXIT_CODES_WITH_ID,
  async run({ options, positionals: [id = ''], json }) {
    const range = options.turns === undefined ? undefined : parseTurnRange(options.turns);
    const classes = [...(options.tools ? (['TOOL'] as const) : []), ...(options.user ? (['USER'] as const) : [])];
    const wantsTurns = range !== undefined || classes.length > 0;
    const maxBytes = options['max-bytes'];
    if (maxBytes !== undefined && (wantsTurns || json))
      throw new KitError('usage', '--max-bytes applies only to the brief.');

    const home = findHome();
    const { folder } = locateHandoff(home, id);
    if (wantsTurns) return withView(folder, (view) => showTurns(view, { range, classes }, json));
    if (json) return { json: await loadPayload(folder) };
    if (maxBytes === undefined) return { text: withView(folder, sealedBrief) };
    const { renderBrief } = await import('../brief/brief.ts');
    return { text: renderBrief(await loadPayload(folder), maxBytes, home) };
  },
});

/** The digest's code is loaded only for a handoff that needs it. */
async function loadPayload(folder: string): Promise<Payload> {
  const stored = withView(folder, (view) => (isOutdated(view.manifest) ? undefined : readPayload(view)));
  if (stored) return stored;
  const { currentPayload, restatingFormat } = await import('../build/current-payload.ts');
  const format = await restatingFormat(folder);
  return withView(folder, (view) => currentPayload(view, format));
}

function sealedBrief(view: View): string {
  const brief = readBrief(view);
  if (isOutdated(view.manifest)) {
    inform(
      `An earlier release wrote this brief. Renew it with: ${commandLine(['handoff', 'build', view.manifest.id])}`,
    );
  }
  return brief;
}

function showTurns(view: View, selection: TurnSelection, json: boolean): Outcome {
  if (json) return { json: [...selectTurns(view, selection)] };
  let found = false;
  for (const turn of selectTurns(view, selection)) {
    found = true;
    if (!printText(formatTurn(turn))) break;
  }
  if (!found) inform(`No such turns. The timeline runs from #1 to #${view.manifest.timeline.ledger.records}.`);
  return {};
}
