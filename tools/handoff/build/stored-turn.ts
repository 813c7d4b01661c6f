import { redact, redactId, redactStrings } from '../../lib/redaction/redact.ts';
import { CLASS_OF_KIND } from '../../transcript/turn.ts';
import type { StoredTurn } from '../store/timeline.ts';

export type EnrichedTurn = Omit<StoredTurn, 'class'>;

/** The turn as it is written: redacted, with its fields always in one order, and the long text last. */
export function toStoredTurn(turn: EnrichedTurn, after: number | undefined): StoredTurn {
  return {
    damage: turn.damage,
    after,
    ts: turn.ts && redactId(turn.ts),
    class: CLASS_OF_KIND[turn.kind],
    kind: turn.kind,
    tool: turn.tool && redact(turn.tool),
    callId: turn.callId && redactId(turn.callId),
    bySubagent: turn.bySubagent,
    command: turn.command && redact(turn.command),
    shell: turn.shell,
    running: turn.running,
    outputFile: turn.outputFile && redact(turn.outputFile),
    outputOf: turn.outputOf && redactId(turn.outputOf),
    exitCode: turn.exitCode,
    unstatedExit: turn.unstatedExit,
    failed: turn.failed,
    files: turn.files && redactStrings(turn.files),
    reads: turn.reads && redactStrings(turn.reads),
    todos: turn.todos && redactStrings(turn.todos),
    todoChange: turn.todoChange && redactStrings(turn.todoChange),
    freezesTodos: turn.freezesTodos,
    ending: turn.ending,
    subagent: turn.subagent && redactStrings(turn.subagent),
    plan: turn.plan && redactStrings(turn.plan),
    report: turn.report && redactStrings(turn.report),
    inheritance: turn.inheritance && redactStrings(turn.inheritance),
    text: redact(turn.text),
  };
}
