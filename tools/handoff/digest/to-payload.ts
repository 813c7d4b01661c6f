import { wellFormed } from '../../lib/encoding.ts';
import { oneLine } from '../../lib/printable.ts';
import type { SessionInfo } from '../../transcript/turn.ts';
import { checkResults } from '../checks/standings.ts';
import { type Edit, PAYLOAD_FORMAT, type Payload, type Said, type WordsKind } from '../payload.ts';
import { titleFrom } from '../title.ts';
import type { Digest } from './digest.ts';
import type { Edits } from './edits.ts';
import { describeCall } from './ending.ts';
import { failedCommands } from './failed-commands.ts';
import { MAX_COMMANDS, settleUnanswered } from './tool-work.ts';
import { bounded } from './words.ts';
import type { WorkContext } from './work-context.ts';

const MAX_SUBAGENTS = 100;

/** What the turns do not tell. Flags have already been laid over `info`. */
export interface Identity {
  readonly id: string;
  readonly project: string;
  readonly info: SessionInfo;
  readonly goal: string | undefined;
  readonly warnings: readonly string[];
}

/** Uses the digest up. */
export function toPayload(digest: Digest, identity: Identity, context: WorkContext): Payload {
  const { id, project, info, warnings } = identity;
  const { work, ending } = digest;
  settleUnanswered(work, context);
  const words = bounded(digest.words);
  const own = (kind: WordsKind): Said[] =>
    words.entries.filter((entry) => entry.kind === kind && !entry.from).map(({ seq, text }) => ({ seq, text }));
  const goal = identity.goal ?? words.goal?.text ?? null;
  const [lastEdit] = [work.edits.lastToCode ?? [], digest.rewoundEdits.lastToCode ?? []]
    .flat()
    .sort((one, other) => other.at - one.at);
  const subagents = [...digest.subagents.values()];

  const payload: Payload = {
    ...PAYLOAD_FORMAT,
    id,
    harness: info.harness ?? 'unknown',
    project,
    title: info.title === undefined ? titleFrom(goal ?? id) : oneLine(info.title),
    ...describeSession(info),
    startedAt: digest.startedAt ?? null,
    endedAt: digest.endedAt ?? null,
    chain: digest.chain,
    goal,
    goalSource: identity.goal === undefined && words.goal ? { seq: words.goal.seq, from: words.goal.from } : null,
    prompts: own('prompt'),
    decisions: own('answer'),
    unanswered: own('queued'),
    slashCommands: own('slash-command'),
    userShellCommands: own('shell-command'),
    inherited: words.entries.filter(({ from }) => from),
    ending: ending.ending,
    endingSeq: ending.seq,
    endingNotice: ending.notice ?? null,
    unfinishedCalls: ending.unfinishedCalls.map(describeCall),
    finalText: digest.replies.last.at(-1)?.text ?? null,
    lastMessages: digest.replies.last,
    summary: digest.summary ?? null,
    todos: work.todos.map(({ id, ...todo }) => todo),
    commands: work.commands.slice(-MAX_COMMANDS),
    checks: checkResults(work.standings, lastEdit?.at ?? 0),
    settledRuns: work.standings.settled,
    failedCommands: failedCommands(work.failures, lastEdit?.at ?? 0),
    filesChanged: listed(work.edits),
    filesChangedInRewoundTurns: listed(digest.rewoundEdits),
    lastCodeEdit: lastEdit ? { seq: lastEdit.seq, path: lastEdit.path } : null,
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
    },
  };
  return JSON.parse(JSON.stringify(payload, (_, value) => (typeof value === 'string' ? wellFormed(value) : value)));
}

function describeSession(
  info: SessionInfo,
): Pick<Payload, 'cwd' | 'model' | 'effort' | 'branch' | 'commit' | 'forkedFrom' | 'parentSession'> {
  const {
    cwd = null,
    model = null,
    effort = null,
    branch = null,
    commit = null,
    forkedFrom = null,
    parentSession = null,
  } = info;
  return { cwd, model, effort, branch, commit, forkedFrom, parentSession };
}

function listed({ files }: Edits): Edit[] {
  return [...files].map(([path, seq]) => ({ seq, path }));
}
