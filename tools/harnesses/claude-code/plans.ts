// The agent writes its plan to a file, and puts it to the user with `ExitPlanMode`, whose arguments repeat it.
import { asString, type JsonObject } from '../../lib/json/json.ts';
import type { PlanChange, Turn } from '../../transcript/turn.ts';
import { feedbackOnRefusal } from './answers.ts';

const PLAN_FILE = /[\\/]\.claude[\\/]plans[\\/][^\\/]+\.md$/;
const SAVED_TO = /^Your plan has been saved to: (.+)/m;
const APPROVED_TEXT = /^## Approved Plan.{0,40}:\n([\s\S]+)/m;
const HANDOVER = 'Implement the following plan:\n\n';
const HANDOVER_TRAILERS = [
  '\n\nUser feedback on this plan: ',
  '\n\nIf this plan can be broken down into multiple independent tasks',
  '\n\nIf you need specific details from before exiting plan mode',
];

export function planInCall(tool: string, input: JsonObject): PlanChange | undefined {
  if (tool === 'ExitPlanMode')
    return { status: 'proposed', text: asString(input.plan), file: asString(input.planFilePath) };
  const file = tool === 'Write' ? asString(input.file_path) : undefined;
  // A sub-agent that helps to plan keeps its notes in the same folder.
  const isPlan = file !== undefined && PLAN_FILE.test(file) && !/-agent-\w+\.md$/.test(file);
  return isPlan ? { status: 'proposed', text: asString(input.content), file } : undefined;
}

/** A bare refusal decides nothing: approving a plan with "clear context" leaves the same record behind. */
export function verdictOnPlan({ text, failed }: Turn): PlanChange | undefined {
  if (failed) {
    const isRejected = feedbackOnRefusal(text) !== undefined || text.startsWith('The agent proposed a plan that was');
    return isRejected ? { status: 'rejected' } : undefined;
  }
  if (!text.startsWith('User has approved')) return undefined;
  return { status: 'approved', text: APPROVED_TEXT.exec(text)?.[1]?.trim(), file: SAVED_TO.exec(text)?.[1] };
}

/** After "clear context", the approved plan opens the new session. */
export function planInPrompt(prompt: string): PlanChange | undefined {
  if (!prompt.startsWith(HANDOVER)) return undefined;
  const trailers = HANDOVER_TRAILERS.map((trailer) => prompt.lastIndexOf(trailer)).filter((start) => start >= 0);
  return { status: 'approved', text: prompt.slice(HANDOVER.length, Math.min(prompt.length, ...trailers)).trim() };
}
