// The agent keeps its plan and its todo list as Markdown files in the conversation's own folder.
import { asObject, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import type { Todo, TodoStatus, Turn } from '../../transcript/turn.ts';
import { applyPlanEdit, type PlanEdit, type PlanFile } from '../reading/plan-file.ts';

const ARTIFACT = /[\\/]antigravity[^\\/]*[\\/]brain[\\/][^\\/]+[\\/](?:artifacts[\\/])?[^\\/]+\.md$/;
const TASK_LIST = /[\\/]task\.md$/;
const CHECKLIST_ITEM = /^[ \t]*(?:[-*]|\d+\.) `?\[([ xX/])\]`? +(.+)$/gm;
const STATUS_OF_MARK: Readonly<Record<string, TodoStatus>> = { ' ': 'pending', '/': 'in_progress' };

export interface Artifacts {
  readonly plan: PlanFile;
  readonly taskList: PlanFile;
}

export function isArtifact(file: string): boolean {
  return ARTIFACT.test(file);
}

export function isPlan(file: string): boolean {
  return /plan[^\\/]*\.md$/i.test(file);
}

/** What a call would do to the plan or to the todo list. */
export function artifactEditIn(input: JsonObject): PlanEdit | undefined {
  const file = asString(input.TargetFile) ?? '';
  if (!isArtifact(file) || !(isPlan(file) || TASK_LIST.test(file))) return undefined;
  if (typeof input.CodeContent === 'string') return { file, text: input.CodeContent };
  const chunks = input.ReplacementChunks === undefined ? [input] : asObjects(input.ReplacementChunks);
  return { file, replacements: chunks.map(replacementIn) };
}

/** For an edit that succeeded. */
export function applyArtifactEdit({ plan, taskList }: Artifacts, edit: PlanEdit): Pick<Turn, 'plan' | 'todos'> {
  if (isPlan(edit.file)) return { plan: applyPlanEdit(plan, edit) };
  applyPlanEdit(taskList, edit);
  return { todos: taskList.text === undefined ? undefined : todosIn(taskList.text) };
}

/** A replacement that the log has cut searches for a NUL. That is never found, so the file's text becomes unknown. */
function replacementIn(chunk: JsonObject): [string, string] {
  const { TargetContent: old, ReplacementContent: replacement } = asObject(chunk);
  return typeof old === 'string' && typeof replacement === 'string' ? [old, replacement] : ['\0', ''];
}

function todosIn(markdown: string): Todo[] {
  return Array.from(markdown.matchAll(CHECKLIST_ITEM), ([, mark = '', text = '']) => ({
    text: text.replace(/<!-- id: \w+ -->/, '').trim(),
    status: STATUS_OF_MARK[mark] ?? 'completed',
  }));
}
