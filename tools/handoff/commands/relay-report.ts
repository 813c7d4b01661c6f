import { pasteableCommand } from '../../harnesses/launch/pasteable-command.ts';
import type { LaunchPlan } from '../../harnesses/launch/plan.ts';
import { table } from '../../lib/cli/table.ts';
import type { Outcome } from '../../lib/cli/verb.ts';
import { describeRanges } from '../../lib/ledger/ranges.ts';
import { cutMiddle } from '../../lib/text/budget.ts';
import { blockQuote } from '../../lib/text/markdown.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { count } from '../../lib/text/wording.ts';
import { agentName } from '../relay/agents.ts';
import type { RelaySettings } from '../relay/journal/events.ts';
import type { RelayRepair } from '../relay/journal/repair.ts';
import type { Leg, Relay, RelayCheck } from '../relay/relay.ts';
import { describeChanges, describeOutcome, duration, localTime } from '../relay/wording.ts';

const MAX_ROWS = 12;
const MAX_LAST_WORDS_CHARS = 1_200;

export function accountOf(relay: Relay): string {
  const { legs, changes, checks, repaired } = relay;
  const files = changes.files.map(({ status, path }) => [status, oneLine(path)]);
  const sections = [
    headline(relay),
    repaired && 'Its journal was damaged and repaired, so a leg may be missing here.',
    legs.length > 0 && `Legs\n${table(legs.map(legRow), '  ')}`,
    `Changes${changes.committed ? ', with commits' : ''}${listing(files, changes.omitted)}`,
    `Checks, as last observed${listing(checks.map(checkRow), 0)}`,
    ...lastWords(legs.at(-1)),
    advice(relay),
  ];
  return sections.filter(Boolean).join('\n\n');
}

export function reportRelayRehearsal(settings: RelaySettings, plan: LaunchPlan): Outcome {
  const { surroundings, prompt = null } = plan;
  const command = pasteableCommand(plan);
  const agents = settings.agents.map(agentName).join(', then ');
  const text = [
    `Would relay in ${surroundings.cwd}, for at most ${count(settings.maxLegs, 'leg')}: ${agents}.`,
    `Would run first:\n${command}`,
    `Would send:\n${prompt}`,
  ].join('\n\n');
  return { text, json: { dryRun: true, cwd: surroundings.cwd, settings, command, args: plan.command, prompt } };
}

export function describeRepair({ id, status, lost, keptIn, handoff }: RelayRepair): string {
  if (status === 'intact') return `${id} is not damaged.`;
  const kept = `The damaged files are kept in ${keptIn}`;
  if (status === 'repaired') {
    const loss = lost.length > 0 ? `Records lost: ${describeRanges(lost)}.` : 'No record is known to be lost.';
    return `Repaired ${id}. ${loss} ${kept}\n"handoff relay --resume ${id}" goes on with it.`;
  }
  const source =
    handoff === null ? '"handoff sessions" lists the sessions of its legs' : `Its last handoff is ${handoff}`;
  return `${id} has lost its first record, so it cannot be resumed. ${kept}\n${source}: start a new relay with --from.`;
}

function headline({ id, status, message, waitingUntil }: Relay): string {
  if (status === 'running') return `${id} is ${waitingUntil ? `waiting until ${localTime(waitingUntil)}` : 'running'}.`;
  if (status === 'cut_off') return `${id} was cut off, or runs on another machine.`;
  return `${id} ${status === 'stopped' ? 'stopped unfinished' : status}. ${message}`;
}

function legRow(leg: Leg): string[] {
  const { outcome, changes, retries, startedAt, endedAt } = leg;
  const ending = outcome === null ? 'no outcome' : describeOutcome({ ...leg, outcome });
  return [
    String(leg.leg),
    agentName(leg),
    endedAt === null ? '' : duration(Date.parse(endedAt) - Date.parse(startedAt)),
    retries > 0 ? `${ending}, after ${count(retries, 'retry', 'retries')}` : ending,
    changes ? describeChanges(changes) : '',
    oneLine(leg.handoff ?? ''),
  ];
}

function checkRow({ result, check, leg, summary, editedAfter }: RelayCheck): string[] {
  const remarks = [`leg ${leg}`, ...(editedAfter ? ['files changed since'] : [])].join('; ');
  return [result, oneLine(`${check} (${remarks})${summary === null ? '' : `: ${summary}`}`)];
}

function listing(rows: readonly string[][], omitted: number): string {
  if (rows.length === 0) return ': none';
  const more = Math.max(0, rows.length - MAX_ROWS) + omitted;
  return `\n${table(rows.slice(0, MAX_ROWS), '  ')}${more > 0 ? `\n  and ${more} more` : ''}`;
}

function lastWords(leg: Leg | undefined): string[] {
  if (!leg?.message || leg.outcome === 'interrupted') return [];
  const objections = (leg.gate?.reasons ?? []).map(({ message }) => `  - ${message}`);
  return [
    `Last from ${agentName(leg)}\n${blockQuote(cutMiddle(leg.message, MAX_LAST_WORDS_CHARS, 'characters').text)}`,
    ...(objections.length > 0 ? [`The gate's reasons\n${objections.join('\n')}`] : []),
  ];
}

function advice({ id, status, reason, settings, legs }: Relay): string | undefined {
  if (status === 'finished' || status === 'running') return undefined;
  const mayLackRights = settings.headless && !settings.allowEdits && (reason === 'refused' || reason === 'no_progress');
  const flags = [
    ...(reason === 'question' ? ['--prompt "YOUR ANSWER"'] : []),
    ...(reason === 'all_limited' && legs.some(({ resetsAt }) => resetsAt !== null) ? ['--wait'] : []),
    ...(legs.length >= settings.maxLegs ? [`--max-legs ${legs.length * 2}`] : []),
  ];
  const rights = 'A headless agent may do only what its own settings allow. Add --allow-edits to let it edit.\n';
  return `${mayLackRights ? rights : ''}To go on: ${['handoff relay --resume', id, ...flags].join(' ')}`;
}
