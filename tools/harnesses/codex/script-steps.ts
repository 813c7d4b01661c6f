import { asInteger, asLabel, asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import { withFolderInCommand } from '../../transcript/command-folder.ts';
import type { Todo, ToolFacts } from '../../transcript/turn.ts';
import type { ScriptCall } from '../reading/script/findings.ts';
import { type Layout, layoutOf, setsApart } from '../reading/script/layout.ts';
import { scanScript } from '../reading/script/scan.ts';
import type { Step } from '../reading/script/steps.ts';
import { UNKNOWN_TEXT } from '../reading/script/values.ts';
import { intentOf } from './calls.ts';

const DEFAULT_WAIT_MS = 10_000;
const LONGEST_FIRST_WAIT_MS = 30_000;
const SHORTEST_POLL_MS = 5000;

/** A command, a patch, or a look at a terminal in which an earlier command runs. */
export interface ScriptStep {
  readonly step: Step;
  /** Its number among the script's calls. Commands that were joined have none. */
  readonly call: number | undefined;
  readonly terminal?: string;
  /** How long the tool waits for the command before it leaves it running. */
  readonly waitMs?: number;
}

export interface ReadScript {
  readonly steps: readonly ScriptStep[];
  readonly layout: Layout;
  readonly todos: readonly Todo[] | undefined;
}

export interface ScriptSetting {
  readonly cwd: string | undefined;
  /** The log has an event for each command, with its own output. */
  readonly hasEvents: boolean;
  shellOf(input: JsonObject): ToolFacts['shell'];
}

export function readScript(source: string, setting: ScriptSetting): ReadScript {
  const { calls, prints } = scanScript(source);
  const layout = layoutOf(prints);
  const plan = calls.findLast(({ tool }) => tool === 'update_plan');
  const todos = plan && intentOf(plan.tool, asObject(plan.input), '').todos;
  const steps = calls.flatMap((call, index) => stepOf(call, index, setting) ?? []);
  if (setting.hasEvents)
    return { steps: steps.filter(({ step }) => !step.command?.includes(UNKNOWN_TEXT)), layout, todos };
  return { steps: withMixedJoined(steps, layout, setting.cwd), layout, todos };
}

function stepOf({ tool, input }: ScriptCall, call: number, setting: ScriptSetting): ScriptStep | undefined {
  const fields = asObject(input);
  const asked = asInteger(fields.yield_time_ms);
  if (tool === 'write_stdin') {
    const waitMs = Math.max(asked ?? 0, asString(fields.chars) ? 0 : SHORTEST_POLL_MS);
    return { step: { text: '' }, call, terminal: asLabel(fields.session_id) ?? '', waitMs };
  }
  const text = asString(input) ?? JSON.stringify(fields);
  const { command, folder, files } = intentOf(tool, fields, text);
  if (files?.length) return { step: { tool, text, files }, call };
  if (command === undefined) return undefined;
  const waitMs = tool === 'exec_command' ? Math.min(asked ?? DEFAULT_WAIT_MS, LONGEST_FIRST_WAIT_MS) : undefined;
  return { step: { tool, text, command, folder, shell: setting.shellOf(fields) }, call, waitMs };
}

/** Commands whose outputs cannot be told apart are joined into one command line, which takes the place of the first. */
function withMixedJoined(steps: ScriptStep[], layout: Layout, cwd: string | undefined): ScriptStep[] {
  const mixed = new Set(steps.filter(({ step, call = -1 }) => step.command !== undefined && !setsApart(layout, call)));
  const [first] = mixed;
  if (!first || mixed.size === 1) return steps;
  const lines = [...mixed].map(({ step }) => asOwnLine(step, cwd));
  const command = lines.join('\n');
  const joined = { ...first, step: { ...first.step, text: command, command, folder: undefined }, call: undefined };
  return steps.flatMap((step) => (step === first ? joined : mixed.has(step) ? [] : step));
}

/** Each ran in a shell of its own, so a `cd` must not reach the next. */
function asOwnLine(step: Step, cwd: string | undefined): string {
  const { command = '' } = withFolderInCommand({ kind: 'call', ...step }, cwd);
  if (step.shell === 'powershell' || !/\bcd /.test(command)) return command;
  return command.includes('\n') ? `(\n${command}\n)` : `(${command})`;
}
