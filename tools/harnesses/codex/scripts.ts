// Follows each script from its `exec` through every `wait` to its end, and gives its steps their results.
import { asString } from '../../lib/json/json.ts';
import type { Turn } from '../../transcript/turn.ts';
import { type ById, recall, remember, take } from '../reading/by-id.ts';
import { type Layout, type Printed, readPrinted } from '../reading/script/layout.ts';
import { announceSteps } from '../reading/script/steps.ts';
import type { Followed } from '../reading/tool-follower.ts';
import { readOutput } from './outputs.ts';
import { readScriptOutput, type Standing, standingOf } from './script-output.ts';
import { readScript, type ScriptSetting, type ScriptStep } from './script-steps.ts';
import type { UnderWay } from './under-way.ts';

const MAX_KEPT_OUTPUT = 64_000;
const STOPPED_BEFORE_A_PATCH = /patch|SyntaxError|aborted/i;

interface OpenStep extends Omit<ScriptStep, 'step'> {
  readonly id: string;
  readonly isPatch: boolean;
}

interface OpenScript {
  readonly id: string;
  readonly startedAt: string | undefined;
  readonly steps: readonly OpenStep[];
  readonly layout: Layout;
  /** What it printed before the last `wait`. */
  printed: string;
}

export interface ScriptsState {
  /** By the id of the `exec` or `wait` that has no result yet. */
  readonly byCall: ById<OpenScript>;
  readonly byCell: ById<OpenScript>;
  /** For each step of an open script, how an event said that it ended, or `null` until one does. */
  readonly ends: ById<Standing | null>;
}

export class Scripts {
  readonly #state: ScriptsState;
  readonly #underWay: UnderWay;

  constructor(state: ScriptsState, underWay: UnderWay) {
    this.#state = state;
    this.#underWay = underWay;
  }

  start(call: Turn, setting: ScriptSetting): Followed {
    const { steps, layout, todos = call.todos } = readScript(call.text, setting);
    const { turns, ids } = announceSteps(
      { ...call, todos },
      steps.map(({ step }) => step),
    );
    const open = steps.map(({ step, ...rest }, index): OpenStep => {
      const id = ids[index] ?? '';
      if (rest.terminal === undefined) this.#underWay.start(id, step);
      remember(this.#state.ends, id, null);
      return { ...rest, id, isPatch: step.files !== undefined };
    });
    const script = { id: call.callId ?? '', startedAt: call.ts, steps: open, layout, printed: '' };
    if (open.length > 0) remember(this.#state.byCall, call.callId, script);
    return turns;
  }

  wait(callId: string | undefined, cell: string | undefined): void {
    const script = take(this.#state.byCell, cell);
    if (script) remember(this.#state.byCall, callId, script);
  }

  stepEnded(id: string, standing: Standing): void {
    if (recall(this.#state.ends, id) === null) remember(this.#state.ends, id, standing);
  }

  /** `undefined` for the result of any other tool. */
  result(result: Turn): Followed | undefined {
    const script = take(this.#state.byCall, result.callId);
    if (!script) return undefined;
    const { cell, printed, error, waitedMs } = readScriptOutput(result.text);
    const output = [script.printed, printed].filter(Boolean).join('\n');
    const only = script.steps.find(({ id }) => id === script.id);
    if (cell !== undefined) {
      remember(this.#state.byCell, cell, { ...script, printed: output.slice(-MAX_KEPT_OUTPUT) });
      const isAwaited = only && !only.isPatch && !recall(this.#state.ends, only.id);
      return [isAwaited ? this.#about(only, result, { running: true }) : result];
    }
    const isAtOnce = result.callId === script.id;
    const elapsedMs = isAtOnce ? waitedMs : Date.parse(result.ts ?? '') - Date.parse(script.startedAt ?? '');
    const found = readPrinted(script.layout, output);
    const end = (step: OpenStep, turn: Turn): Turn =>
      this.#about(step, turn, this.#standing(step, found, error, elapsedMs));
    if (only) return [end(only, result)];
    const outputs = outputsOf(script.steps, found);
    const added = script.steps.flatMap((step, index) => {
      const isSettled = !step.isPatch && Boolean(recall(this.#state.ends, step.id));
      const isLost = step.terminal !== undefined && this.#underWay.callIn(step.terminal) === undefined;
      const turn = end(step, { kind: 'result', callId: step.id, ts: result.ts, text: outputs[index] ?? '' });
      return isSettled || isLost ? [] : [turn];
    });
    return [result, ...added];
  }

  #standing(step: OpenStep, found: Printed, error: string | undefined, elapsedMs: number): Standing {
    const stated = take(this.#state.ends, step.id);
    if (stated) return stated;
    if (step.isPatch) return STOPPED_BEFORE_A_PATCH.test(error ?? '') ? { failed: true } : {};
    const fields = found.results.get(step.call ?? -1);
    const isPoll = step.terminal !== undefined;
    const hasReturned =
      error === undefined || Object.values(fields ?? {}).some((value) => value !== null && value !== '');
    if (!hasReturned) return isPoll ? { running: true } : { failed: true };
    // The older shell tools return their report as one text.
    const report = step.waitMs === undefined ? readOutput(fields?.output ?? '') : undefined;
    return standingOf(report?.hasEnded ? { exit_code: report.exitCode ?? -1 } : (fields ?? {}), elapsedMs, step.waitMs);
  }

  #about(step: OpenStep, result: Turn, standing: Standing): Turn {
    const callId = step.terminal === undefined ? step.id : this.#underWay.callIn(step.terminal);
    if (callId === undefined) return result;
    const { running, exitCode, failed } = standing;
    // When the user aborts a script, the event of the command that was killed comes afterwards.
    this.#underWay.update(callId, result.text.startsWith('aborted') ? { running: true } : standing);
    return { ...result, outputOf: callId === result.callId ? undefined : callId, running, exitCode, failed };
  }
}

/** Output with no label goes to a step only if that is the one step still without output. */
function outputsOf(steps: readonly OpenStep[], { results, mixed }: Printed): string[] {
  const own = steps.map(({ call = -1, isPatch }) => (isPatch ? '' : results.get(call)?.output));
  const unclaimed = own.filter((output) => output === undefined).length === 1 ? mixed.join('\n') : '';
  return own.map((output) => asString(output === undefined ? unclaimed : output) ?? '');
}
