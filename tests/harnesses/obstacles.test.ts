import assert from 'node:assert/strict';
import { test } from 'node:test';
import { requireHarness } from '../../tools/harnesses/index.ts';
import { endingOfError, obstacleIn } from '../../tools/transcript/obstacle.ts';
import { resetTimeIn } from '../../tools/transcript/reset-time.ts';

const wordingsOf = async (name: string) => (await requireHarness(name).format()).obstacles;

const MESSAGES = [
  ['claude', 'quota', "You've hit your session limit · resets 3pm (America/Bogota)"],
  ['claude', 'quota', 'Weekly limit reached · resets 10am (Asia/Seoul)'],
  ['claude', 'quota', "You're out of extra usage"],
  ['claude', 'quota', 'Credit balance is too low'],
  ['claude', 'throttled', 'API Error: Server is temporarily limiting requests (not your usage limit)'],
  ['claude', 'throttled', 'API Error: Request rejected (429) · Slow down.'],
  ['claude', 'overloaded', 'API Error: Repeated 529 Overloaded errors'],
  ['claude', 'context', 'Prompt is too long'],
  ['claude', undefined, 'Invalid API key · Fix external API key'],
  ['claude', undefined, 'API Error: 500 {"type":"error","error":{"type":"api_error"}}'],
  ['codex', 'quota', 'You’ve hit your usage limit. Try again at 6:25 AM.'],
  ['codex', 'quota', 'You hit your spend cap set in your workspace.'],
  ['codex', 'quota', 'Quota exceeded. Check your plan and billing details.'],
  ['codex', 'throttled', 'exceeded retry limit, last status: 429 Too Many Requests'],
  ['codex', 'overloaded', 'Selected model is at capacity. Please try a different model.'],
  ['codex', 'context', "Codex ran out of room in the model's context window."],
  ['gemini', 'quota', '[API Error: You have exhausted your daily quota on this model.]'],
  ['gemini', 'throttled', '[API Error: You exceeded your current quota. Please retry in 34.5s.]'],
  ['gemini', 'throttled', '[API Error: Slow down.]\nTo increase your limits, request a quota increase through Vertex'],
  ['gemini', 'context', 'The input token count (1100000) exceeds the maximum number of tokens allowed (1048576).'],
  ['qwen-code', 'quota', 'Qwen OAuth free tier has been discontinued'],
  ['qwen-code', 'context', 'Session token limit exceeded: 40000 tokens > 32000 limit.'],
  ['copilot', 'quota', "You've reached your weekly rate limit."],
  ['copilot', 'quota', "You've run out of your included AI credits for the month."],
  ['copilot', 'throttled', "You've hit the rate limit for this model."],
  ['cline', 'quota', 'You have reached your weekly ClinePass limit, please try again later.'],
  ['droid', 'quota', "BYOK Error: 429\n\nYour model provider's usage quota is exhausted."],
  ['kimi', 'quota', '429 Your account is suspended, please recharge your account'],
  ['kimi', 'context', 'context.overflow: too much'],
  ['dsh', 'quota', 'QUOTA: Top up first.'],
  ['dsh', 'context', 'CONTEXT_WINDOW_EXCEEDED: Too much.'],
  ['omp', 'quota', 'You have hit your ChatGPT usage limit (plus plan). Try again in ~158 min.'],
  ['kilo', 'context', 'Session too large to compact - context exceeds model limit even after stripping media'],
  ['opencode', 'overloaded', 'Provider is overloaded'],
  ['continue', 'throttled', 'Rate limit reached for a-model on tokens per min (TPM): Limit 30000'],
  ['continue', 'quota', '429 {"code":"insufficient_quota"}'],
  ['continue', 'context', "This model's maximum context length is 128000 tokens."],
  ['continue', undefined, 'It exited with code 1: EDQUOT: disk quota exceeded, write'],
  ['continue', undefined, 'It exited with code 1: TypeError\n    at main (/lib/cli.js:429:17)'],
] as const;

test("each harness's words tell a used-up quota from a passing refusal and a full context", async () => {
  for (const [name, obstacle, message] of MESSAGES) {
    const own = await wordingsOf(name);
    assert.equal(obstacleIn(message, own), obstacle, message);
    const isLimit = obstacle === 'quota' || obstacle === 'throttled';
    assert.equal(endingOfError(message, own), isLimit ? 'rate_limit' : 'error', message);
  }
});

const SAID_AT = '2026-10-24T18:00:30Z';
const local = (...parts: [number, number, number, number, number]) => new Date(...parts).toISOString();

const RESETS = [
  ['claude', 'resets 3pm (America/Bogota)', '2026-10-24T20:00:00Z'],
  ['claude', 'resets 12:30am (Asia/Kolkata)', '2026-10-24T19:00:00Z'],
  ['claude', 'resets 1pm (America/Bogota)', '2026-10-24T18:00:00Z'],
  // The clocks go back that night.
  ['claude', 'resets 11am (Europe/Berlin)', '2026-10-25T10:00:00Z'],
  ['claude', 'resets Jan 2, 12pm (UTC)', '2027-01-02T12:00:00Z'],
  ['claude', 'resets Oct 27 at 9am (Etc/GMT+5)', '2026-10-27T14:00:00Z'],
  ['claude', 'Your limit will reset at 11pm (UTC).', '2026-10-24T23:00:00Z'],
  ['claude', 'Claude AI usage limit reached|1792900800', '2026-10-25T04:00:00Z'],
  ['claude', 'resets 3pm (Nowhere/Special)', undefined],
  ['codex', 'or try again at Nov 1st, 2026 6:25 AM.', local(2026, 10, 1, 6, 25)],
  ['codex', 'Try again in 2 days 3 hours 1 minute.', '2026-10-26T21:01:30Z'],
  ['codex', 'Try again later.', undefined],
  ['gemini', 'Your quota will reset after 1h2m3s.', '2026-10-24T19:02:33Z'],
  ['gemini', 'Please retry in 250.5ms.', '2026-10-24T18:00:30.251Z'],
  ['pi', 'Try again in ~90 min.', '2026-10-24T19:30:30Z'],
  ['opencode', 'It will reset in 1 day 2 hours. To continue', '2026-10-25T20:00:30Z'],
  ['droid', 'Limits reset at 2026-10-25 08:00:00 UTC. Wait', '2026-10-25T08:00:00Z'],
  ['droid', 'Limits reset at 2026-13-45 08:00:00 UTC.', undefined],
  ['copilot', 'Please try again in 99999999999999999999 hours.', undefined],
] as const;

test('a stated reset is read in its zone, as the next such time', async () => {
  for (const [name, message, time] of RESETS) {
    assert.equal(resetTimeIn(message, Date.parse(SAID_AT), await wordingsOf(name)), time && Date.parse(time), message);
  }
});
