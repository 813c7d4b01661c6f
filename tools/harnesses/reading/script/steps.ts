import type { ToolFacts, Turn } from '../../../transcript/turn.ts';
import type { Followed } from '../tool-follower.ts';

/** One thing that a script does, as the direct call that would have done it. */
export interface Step extends ToolFacts {
  readonly text: string;
}

export interface Announced {
  readonly turns: Followed;
  /** The id of each step's call. */
  readonly ids: readonly string[];
}

/**
 * A script that does one thing has that step's facts. One that does more is followed by a call for each step that has
 * facts, and its own empty `files` say that it changes nothing beyond them.
 */
export function announceSteps(script: Turn, steps: readonly Step[]): Announced {
  const [first] = steps;
  const scriptId = script.callId ?? '';
  if (!first) return { turns: [script], ids: [] };
  if (steps.length === 1 && !script.todos) {
    return { turns: [{ ...script, ...first, tool: script.tool, text: script.text }], ids: [scriptId] };
  }
  const ids = steps.map((_, index) => `${scriptId}:${index + 1}`);
  const calls = steps.flatMap((step, index): Turn[] =>
    step.tool === undefined ? [] : [{ ...step, kind: 'call', callId: ids[index], ts: script.ts }],
  );
  return { turns: [{ ...script, files: [] }, ...calls], ids };
}
