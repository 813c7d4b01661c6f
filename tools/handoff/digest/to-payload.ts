import { ellipsize } from '../../lib/text/budget.ts';
import { wellFormed } from '../../lib/text/encoding.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { SessionInfo } from '../../transcript/turn.ts';
import { checkResults } from '../checks/standings.ts';
import {
  type Edit,
  type Finding,
  type OwnWords,
  PAYLOAD_FORMAT,
  type Payload,
  type Said,
  type WordsKind,
} from '../payload.ts';
import { withItemsPicked } from '../prose/earlier-lists.ts';
import { titleFrom } from '../title.ts';
import { currentRequests, taskOf } from './current-task.ts';
import type { Digest } from './digest.ts';
import type { Edits } from './edits.ts';
import { describeCall } from './ending.ts';
import { failedCommands } from './failed-commands.ts';
import { finalFindings } from './findings.ts';
import { lastBranch } from './history.ts';
import { changedDeclarations, lastSteps } from './recent-calls.ts';
import { finalSubagents } from './subagents.ts';
import { MAX_COMMANDS, settleUnanswered } from './tool-work.ts';
import { bounded, type Words } from './words.ts';
import type { WorkContext } from './work-context.ts';
import { byUse, commandsThatWorked, filesRead } from './working-set.ts';

const MAX_SUBAGENTS = 100;
const MAX_FILES_READ = 25;
const MAX_SEARCHES = 6;
const MAX_WORKING_COMMANDS = 15;
const MAX_RUNNING_COMMANDS = 3;
const MAX_RUNNING_COMMAND_LENGTH = 400;

/** What the turns do not tell. Flags have already been laid over `info`. */
export interface Identity {
  readonly id: string;
  readonly project: string;
  readonly info: SessionInfo;
  readonly goal: string | undefined;
  readonly warnings: readonly string[];
}

/** The digest cannot be used afterwards. */
export function toPayload(digest: Digest, identity: Identity, context: WorkContext): Payload {
  const { id, project, info, warnings } = identity;
  const { work, ending, replies } = digest;
  settleUnanswered(work, context);
  const findings = finalFindings(digest.findings);
  const words = withEarlierQuestions(bounded(digest.words), findings);
  const plans = [digest.plans.approved ?? [], digest.plans.proposed ?? []].flat();
  const task = describeTask(words, identity.goal, plans[0]?.text);
  const subagents = finalSubagents(digest.subagents);

  const payload: Payload = {
    ...PAYLOAD_FORMAT,
    id,
    harness: info.harness ?? 'unknown',
    project,
    title: info.title === undefined ? titleFrom(task.goal ?? id) : oneLine(info.title),
    ...describeSession(info, digest),
    ...task,
    ...describeWords(words),
    ending: ending.ending,
    endingSeq: ending.seq,
    endingNotice: ending.notice ?? null,
    unfinishedCalls: ending.unfinishedCalls.map(describeCall),
    runningCommands: runningCommands(digest, task.currentRequests[0]),
    finalText: replies.last.at(-1)?.text ?? null,
    lastMessages: replies.last,
    summary: digest.summary ?? null,
    plans,
    findings,
    lastSteps: lastSteps(work.recent, context.relative),
    todos: work.todos.map(({ id, ...todo }) => todo),
    commands: work.commands.slice(-MAX_COMMANDS),
    ...describeChecks(digest),
    ...describeFiles(digest),
    commandsThatWorked: commandsThatWorked(work.workingSet).slice(0, MAX_WORKING_COMMANDS),
    milestones: work.history.milestones,
    subagents: subagents.slice(-MAX_SUBAGENTS),
    metrics: {
      turns: Object.values(digest.turnsByClass).reduce((sum, turns) => sum + turns),
      toolCalls: work.callCount,
      tokensUsed: info.tokensUsed || null,
    },
    warnings,
    omitted: {
      prompts: words.omittedPrompts,
      otherUserWords: words.omittedOthers,
      commands: Math.max(0, work.commandCount - MAX_COMMANDS),
      checks: work.standings.omitted,
      failedChecks: work.standings.omittedFailures,
      filesChanged: work.edits.omitted,
      subagents: Math.max(0, subagents.length - MAX_SUBAGENTS),
      findings: digest.findings.omitted,
      milestones: work.history.omitted,
    },
  };
  return JSON.parse(JSON.stringify(payload, (_, value) => (typeof value === 'string' ? wellFormed(value) : value)));
}

type Part<Key extends keyof Payload> = Pick<Payload, Key>;

function withEarlierQuestions(words: Words, findings: readonly Finding[]): Words {
  return { ...words, entries: words.entries.map((said) => withItemsPicked(said, findings)) };
}

/** One that was begun for an earlier request has most likely ended unseen. */
function runningCommands({ work }: Digest, request: Payload['goalSource'] | undefined): Said[] {
  const since = request && request.from === undefined ? request.seq : 0;
  return [...work.calls.open.values()]
    .filter(({ isRunning, seq }) => isRunning && seq > since)
    .sort((one, other) => one.seq - other.seq)
    .slice(-MAX_RUNNING_COMMANDS)
    .map(({ seq, command = '' }) => ({ seq, text: ellipsize(command, MAX_RUNNING_COMMAND_LENGTH) }));
}

function describeSession(
  info: SessionInfo,
  { work, startedAt, endedAt, chain }: Digest,
): Part<
  'cwd' | 'model' | 'effort' | 'branch' | 'commit' | 'forkedFrom' | 'parentSession' | 'startedAt' | 'endedAt' | 'chain'
> {
  const { cwd = null, model = null, effort = null, commit = null, forkedFrom = null, parentSession = null } = info;
  const branch = lastBranch(work.history, info);
  return {
    cwd,
    model,
    effort,
    branch,
    commit,
    forkedFrom,
    parentSession,
    startedAt: startedAt ?? null,
    endedAt: endedAt ?? null,
    chain,
  };
}

/** A sub-agent has its task and no request, and a session may begin with nothing but an approved plan. */
function describeTask(
  { entries, goal: first }: Words,
  setGoal: string | undefined,
  plan: string | undefined,
): Part<'goal' | 'goalSource' | 'currentTask' | 'currentRequests'> {
  const requests = currentRequests(entries);
  return {
    goal: setGoal ?? first?.text ?? null,
    goalSource: setGoal === undefined && first ? { seq: first.seq, from: first.from } : null,
    currentTask: taskOf(requests) ?? first?.text ?? plan ?? setGoal ?? null,
    currentRequests: (requests.length > 0 || !first ? requests : [first]).map(({ seq, from }) => ({ seq, from })),
  };
}

function describeWords({
  entries,
}: Words): Part<'prompts' | 'decisions' | 'unanswered' | 'slashCommands' | 'userShellCommands' | 'inherited'> {
  const own = (kind: WordsKind): OwnWords[] =>
    entries
      .filter((entry) => entry.kind === kind && !entry.from)
      .map(({ seq, text, asked, follows }) => ({ seq, text, asked, follows }));
  return {
    prompts: own('prompt'),
    decisions: own('answer'),
    unanswered: own('queued'),
    slashCommands: own('slash-command'),
    userShellCommands: own('shell-command'),
    inherited: entries.filter(({ from }) => from),
  };
}

function describeChecks({
  work,
  rewoundEdits,
}: Digest): Part<'checks' | 'settledRuns' | 'failedCommands' | 'lastCodeEdit'> {
  const [lastEdit] = [work.edits.lastToCode ?? [], rewoundEdits.lastToCode ?? []]
    .flat()
    .sort((one, other) => other.at - one.at);
  return {
    checks: checkResults(work.standings, lastEdit?.at ?? 0),
    settledRuns: work.standings.settled,
    failedCommands: failedCommands(work.failures, lastEdit?.at ?? 0),
    lastCodeEdit: lastEdit ? { seq: lastEdit.seq, path: lastEdit.path } : null,
  };
}

function describeFiles({
  work,
  rewoundEdits,
}: Digest): Part<
  'filesChanged' | 'filesChangedInRewoundTurns' | 'filesDeleted' | 'declarations' | 'filesRead' | 'searches'
> {
  const { searches, deletions } = work.workingSet;
  const changed = listed(work.edits);
  return {
    filesChanged: changed,
    filesChangedInRewoundTurns: listed(rewoundEdits),
    filesDeleted: changed.filter(({ path, seq }) => deletions.get(path)?.seq === seq).map(({ path }) => path),
    declarations: changedDeclarations(work.recent),
    filesRead: filesRead(work.workingSet)
      .filter(({ text }) => !work.edits.files.has(text))
      .slice(0, MAX_FILES_READ),
    searches: byUse(searches).slice(0, MAX_SEARCHES),
  };
}

function listed({ files }: Edits): Edit[] {
  return [...files].map(([path, seq]) => ({ seq, path }));
}
