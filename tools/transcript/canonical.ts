import {
  asArray,
  asInteger,
  asLabel,
  asObject,
  asObjects,
  asString,
  isObject,
  type JsonObject,
} from '../lib/json/json.ts';
import { asBranch, asTime, asTodos, textOf } from './fields.ts';
import type { ConversationSink, TranscriptFormat } from './format.ts';
import { ENDINGS, type PlanChange, type Report, type ToolFacts, type Turn, type TurnKind } from './turn.ts';

const PLAN_STATUSES: readonly PlanChange['status'][] = ['proposed', 'approved', 'rejected'];

/** What any adapter pipes in: `{seq, ts, harness, source, session, thread, role, kind, text}`. */
export const canonicalFormat: TranscriptFormat = {
  name: 'canonical',
  recognises: (record) => isTurn(record) || wrappedTurns(record) !== undefined,
  createReader: (conversation) => ({
    state: undefined,
    read(record) {
      readSessionInfo(record, conversation);
      const wrapped = wrappedTurns(record);
      if (!wrapped) conversation.add(readTurn(record));
      for (const turn of wrapped ?? []) this.read(turn);
    },
  }),
};

function isTurn(record: JsonObject): boolean {
  return asString(record.role ?? record.kind) !== undefined || typeof record.text === 'string';
}

/** The list in a document such as `{"title": …, "messages": […]}`. */
function wrappedTurns(record: JsonObject): JsonObject[] | undefined {
  if (record.role !== undefined || (record.text ?? record.content ?? record.parts) !== undefined) return undefined;
  const hasSpeaker = (item: JsonObject): boolean => asString(item.role ?? item.kind) !== undefined;
  const lists = Object.entries(record).map(([key, value]) => (key === 'files' ? [] : asObjects(value)));
  return lists.find((list) => list.some(hasSpeaker));
}

function readSessionInfo(record: JsonObject, conversation: ConversationSink): void {
  const { info } = conversation;
  const session = asLabel(record.session);
  if (session !== undefined && session !== (info.id ?? session)) {
    conversation.warn('The records name more than one session. All are read as one, under the first name.');
  }
  info.id ??= session;
  info.harness ??= asString(record.harness);
  info.thread ??= asLabel(record.thread);
  info.cwd ??= asString(record.cwd);
  info.branch = asBranch(record.branch) ?? info.branch;
  for (const key of ['title', 'model', 'commit'] as const) info[key] = asString(record[key]) ?? info[key];
}

function readTurn(record: JsonObject): Turn {
  const text = [record.text, record.content, record.parts].map(textOf).find((candidate) => /\S/.test(candidate)) ?? '';
  const kind = classify(lowerCase(record.role), lowerCase(record.kind));
  const turn = { kind, text, ts: asTime(record.ts), ending: ENDINGS.find((ending) => ending === record.ending) };
  return { ...turn, ...readFacts(record), plan: readPlan(asObject(record.plan)), report: readReport(record.report) };
}

function classify(role: string, kind: string): TurnKind {
  if (kind.includes('tool') || role === 'tool')
    return /call|use/.test(kind) && !/result|output/.test(kind) ? 'call' : 'result';
  if (kind.includes('reason') || kind.includes('think')) return 'reasoning';
  if (role === 'user' || kind === 'human') return 'prompt';
  if (role === 'assistant' || kind === 'ai') return 'message';
  return kind === 'summary' ? 'summary' : 'context';
}

function readFacts(record: JsonObject): ToolFacts {
  const exitCode = record.exitCode ?? record.exit_code;
  return {
    tool: asString(record.tool),
    callId: asLabel(record.callId),
    command: asString(record.command),
    shell: /^(?:powershell|pwsh)$/.test(lowerCase(record.shell)) ? 'powershell' : undefined,
    running: record.running === true || undefined,
    outputFile: asString(record.outputFile),
    outputOf: asLabel(record.outputOf),
    exitCode: asInteger(typeof exitCode === 'string' && exitCode !== '' ? Number(exitCode) : exitCode),
    failed: record.failed === true || undefined,
    files: readPaths(record.files),
    reads: readPaths(record.reads),
    todos: asTodos(record.todos),
  };
}

function readPaths(value: unknown): string[] | undefined {
  const paths = asArray(value).flatMap((file) => asString(file) ?? asString(asObject(file).path) ?? []);
  return paths.length > 0 ? paths : undefined;
}

function readPlan(plan: JsonObject): PlanChange | undefined {
  const status = PLAN_STATUSES.find((known) => known === plan.status);
  return status && { status, text: asString(plan.text), file: asString(plan.file) };
}

function readReport(report: unknown): Report | undefined {
  return isObject(report) ? { task: asString(report.task), text: asString(report.text) } : undefined;
}

function lowerCase(value: unknown): string {
  return asString(value)?.trim().toLowerCase() ?? '';
}
