// A plan is a Markdown file that the agent writes, and then names to `exit_plan_mode`.
import { asObject, asString, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import type { PlanChange, Turn } from '../../transcript/turn.ts';
import { type ById, remember, take } from '../reading/by-id.ts';
import type { Followed } from '../reading/tool-follower.ts';

const PLAN_TOOL = 'exit_plan_mode';
const MAX_PLAN_LENGTH = 50_000;
const REJECTED = /^(?:Plan rejected|User cancelled the plan approval|\[Operation Cancelled\] Reason: User denied)/;
const STORED_AT = /^The (?:approved implementation )?plan is stored at: (.+)/m;

interface Draft {
  readonly file: string;
  /** Absent after a change that the log does not spell out. */
  readonly text: string | undefined;
}

export interface PlansState {
  /** The last Markdown file that was written. */
  draft?: Draft;
  /** For a call with no result yet: what the draft becomes if it succeeds, or that it proposes the plan. */
  readonly awaited: ById<Draft | 'proposal'>;
}

export class Plans {
  readonly #state: PlansState;

  constructor(state: PlansState) {
    this.#state = state;
  }

  read(turn: Turn): Followed {
    if (turn.kind === 'call') return [this.#call(turn)];
    const awaited = turn.kind === 'result' ? take(this.#state.awaited, turn.callId) : undefined;
    if (awaited === 'proposal') return [{ ...turn, plan: verdictIn(turn.text) }];
    if (awaited && !turn.failed) this.#state.draft = awaited;
    return [turn];
  }

  #call(call: Turn): Turn {
    const { draft, awaited } = this.#state;
    const [file] = call.files ?? [];
    const input = (): JsonObject => asObject(tryParseJson(call.text));
    if (file?.endsWith('.md')) {
      const text = call.tool === 'write_file' ? asString(input().content) : edited(draft?.text, input());
      const isDraft = call.tool === 'write_file' || isSameFile(draft?.file, file);
      if (isDraft) remember(awaited, call.callId, { file, text: text?.slice(0, MAX_PLAN_LENGTH) });
    }
    if (call.tool !== PLAN_TOOL) return call;
    remember(awaited, call.callId, 'proposal');
    const named = asString(input().plan_filename ?? input().plan_path);
    return { ...call, plan: { status: 'proposed', ...(isSameFile(draft?.file, named) ? draft : { file: named }) } };
  }
}

function edited(text: string | undefined, { old_string, new_string, allow_multiple }: JsonObject): string | undefined {
  const before = asString(old_string);
  if (before === undefined || !text?.includes(before)) return undefined;
  const after = (): string => asString(new_string) ?? '';
  // Many long replacements could make a text of any size.
  if (allow_multiple && text.split(before).length * after().length > MAX_PLAN_LENGTH) return undefined;
  return allow_multiple ? text.replaceAll(before, after) : text.replace(before, after);
}

/** The tool is given only the name, since plans have a folder of their own. */
function isSameFile(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && one.split(/[\\/]/).at(-1) === other?.split(/[\\/]/).at(-1);
}

function verdictIn(text: string): PlanChange | undefined {
  const file = STORED_AT.exec(text)?.[1];
  if (text.startsWith('Plan approved')) return { status: 'approved', file };
  return REJECTED.test(text) ? { status: 'rejected', file } : undefined;
}
