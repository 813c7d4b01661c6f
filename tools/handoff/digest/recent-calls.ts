// The latest tool calls, kept as they are. Most are never shown, so they are only looked into for the payload.

import { asObject, asString, tryParseJson } from '../../lib/json/json.ts';
import { ellipsize, keepLines } from '../../lib/text/budget.ts';
import { count } from '../../lib/text/wording.ts';
import type { ChangedDeclarations, LastStep } from '../payload.ts';
import type { NumberedTurn } from '../store/timeline.ts';
import { declarationsChangedBy } from '../work/declarations.ts';
import { changedPart, editTextOf } from '../work/edit-text.ts';

const MAX_STEPS = 8;
const MAX_EDITS = 150;
const MAX_INPUT_LENGTH = 30_000;
const MAX_STEP_LENGTH = 200;
const MAX_ADDED_LENGTH = 700;
const MAX_NAMES = 30;
const NOT_CODE = /\.(?:mdx?|txt|rst|json|ya?ml|toml|lock|csv|svg|html|css)$/i;
const SEARCH_TOOL = /grep|glob|^rg$|search_file/i;

interface RecentCall {
  readonly call: NumberedTurn;
  exitCode: number | undefined;
  failed: boolean;
  isAnswered: boolean;
}

interface RecentEdit {
  readonly file: string;
  readonly input: string;
  /** The agent had read or changed the file before. */
  readonly wasThere: boolean;
}

export interface RecentCalls {
  /** Since the user's last request. */
  steps: RecentCall[];
  readonly edits: RecentEdit[];
}

export function noteCall({ steps }: RecentCalls, call: NumberedTurn): void {
  const isBookkeeping = (call.todos ?? call.todoChange ?? call.plan) !== undefined || call.files?.length === 0;
  if (isBookkeeping) return;
  if (steps.push({ call, exitCode: undefined, failed: false, isAnswered: false }) > MAX_STEPS) steps.shift();
}

/** Returns the tool that gave the result, if its call was a recent one. */
export function noteResult(
  { steps }: RecentCalls,
  { callId, outputOf = callId, exitCode, failed }: NumberedTurn,
): string | undefined {
  const step = steps.findLast(({ call }) => call.callId === outputOf);
  if (step) Object.assign(step, { exitCode, failed: failed === true, isAnswered: true });
  return step?.call.tool;
}

export function noteEdit({ edits }: RecentCalls, edit: RecentEdit): void {
  if (edit.input.length > MAX_INPUT_LENGTH || NOT_CODE.test(edit.file)) return;
  if (edits.push(edit) > MAX_EDITS) edits.shift();
}

export function lastSteps({ steps }: RecentCalls, relative: (file: string) => string): LastStep[] {
  return steps.map(({ call, exitCode = null, failed, isAnswered }) => {
    const { seq, tool = 'a tool', text: input, command, bySubagent } = call;
    const outcome = isAnswered ? (failed ? 'failed' : 'done') : 'unknown';
    const step = (action: LastStep['action'], text: string, added: string[] = []): LastStep => {
      return {
        seq,
        action,
        text: ellipsize(text, MAX_STEP_LENGTH),
        outcome,
        exitCode,
        added,
        ...(bySubagent && { bySubagent }),
      };
    };
    const [files = [], reads = []] = [call.files, call.reads].map((paths) => paths?.map(relative));
    if (command !== undefined) return step('ran', command);
    if (files[0] !== undefined) return step('edited', files.join(', '), linesAddedTo(files[0], input));
    if (reads.length > 0) return step('read', reads.join(', '));
    const pattern = patternSearchedBy(call);
    return pattern === undefined
      ? step('called', `${tool} ${argumentOf(input, 'description') ?? input}`)
      : step('searched', pattern);
  });
}

export function changedDeclarations({ edits }: RecentCalls): ChangedDeclarations[] {
  return [...new Set(edits.map(({ file }) => file))].flatMap((path) => {
    const texts = edits
      .filter(({ file }) => file === path)
      .flatMap(({ input, wasThere }) => {
        const text = editTextOf(input, path);
        // A file that is written over declares all its names again, so the edit does not show which are new.
        return wasThere && text.before === '' ? [] : text;
      });
    const { added, edited, removed } = declarationsChangedBy(texts);
    if (added.length + edited.length + removed.length === 0) return [];
    return {
      path,
      added: added.slice(-MAX_NAMES),
      edited: edited.slice(-MAX_NAMES),
      removed: removed.slice(-MAX_NAMES),
    };
  });
}

export function patternSearchedBy({ tool = '', text }: NumberedTurn): string | undefined {
  return SEARCH_TOOL.test(tool) ? argumentOf(text, 'pattern') : undefined;
}

function argumentOf(input: string, name: string): string | undefined {
  return asString(asObject(tryParseJson(input))[name]);
}

function linesAddedTo(file: string, input: string): string[] {
  const { text, omittedLines } = keepLines(changedPart(editTextOf(input, file)), MAX_ADDED_LENGTH, 'characters');
  const lines = text.split('\n').filter(Boolean);
  return omittedLines > 0 && lines.length > 0 ? [...lines, `[…${count(omittedLines, 'more line')}…]`] : lines;
}
