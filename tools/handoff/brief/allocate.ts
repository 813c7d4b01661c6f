// Decides what is shown. The order of the lines below is the order of worth to a successor.
import type { Content } from './content.ts';
import type { Page } from './page.ts';
import type { UserItems } from './user-items.ts';

/** Sizes of one item, in bytes. */
const LINE = 200;
const SHORT = 500;
const MEDIUM = 1000;
const LONG = 2500;
/** Lengths of a list. */
const FEW = 5;
const MANY = 20;

export function allocate(page: Page, content: Content): void {
  const whole = page.room;
  const share = (part: number): number => whole * part;
  placeWorkInHand(page, content, share);
  placeState(page, content, share);
  placeBackground(page, content, share);
}

/** For a page of the user's words alone. */
export function allocateWords(page: Page, { current, first, rules, decisions, others }: UserItems): void {
  const inOrder = [...current, ...first, ...rules, ...decisions, ...others];
  for (const each of [SHORT, LONG, undefined]) page.place(inOrder, { each });
}

type Share = (part: number) => number;

/** What the next agent must hear, however little room there is. */
function placeWorkInHand(page: Page, { user, ending, checks, openTodos, lastReply }: Content, share: Share): void {
  const gistOfRequest = { each: Math.max(share(0.05), 140), least: 0 };
  page.place(ending.slice(0, 1));
  page.place(user.current.slice(0, 1), gistOfRequest);
  page.place(user.first, { each: Math.max(share(0.03), 140), least: 0 });
  page.place(user.rules.slice(0, 1), { each: LINE });
  page.place(user.current.slice(1, 3), gistOfRequest);
  page.place(checks.failing.slice(0, 1), { each: Math.min(SHORT, Math.max(share(0.1), LINE)) });
  page.place([...openTodos.slice(0, FEW), ...ending.slice(1, 3)], { together: Math.max(share(0.06), LINE) });
  page.place(user.rules, { each: SHORT, together: share(0.5) });
  page.place(user.current, { together: share(0.15), least: 0 });
  page.place(lastReply, { each: Math.min(MEDIUM, share(0.1)), least: LINE });
}

/** A little of each thing that a successor would otherwise have to find out again. */
function placeState(page: Page, content: Content, share: Share): void {
  const { user, checks, files, findings } = content;
  page.place([...content.ending, ...content.openTodos], { together: share(0.08) });
  page.place(content.steps, { each: LINE + 100, together: share(0.05) });
  page.place([...checks.failing, ...checks.failedCommands], { each: SHORT, together: share(0.08) });
  page.place(files.slice(0, MANY), { each: LINE, together: share(0.12) });
  page.place(checks.others, { together: share(0.04) });
  page.place(content.milestones, { together: share(0.04) });
  page.place(user.decisions, { each: SHORT + LINE, together: share(0.15) });
  page.place(content.planInHand, { together: share(0.25) });
  page.place(content.oldPlan, { each: SHORT + LINE });
  page.place(content.lastRemarks, { each: MEDIUM, together: share(0.08) });
  page.place(content.commands, { together: share(0.04) });
  page.place(content.reads, { together: share(0.04) });
  page.place(user.others.slice(0, FEW), { each: SHORT, together: share(0.06) });
  page.place(findings, { each: MEDIUM, together: share(0.18) });
  page.place(content.summary, { together: share(0.12) });
  page.place(user.rules, { each: SHORT });
}

/** Everything else in short, and then at ever greater length while there is room. */
function placeBackground(page: Page, content: Content, share: Share): void {
  const { user, checks, files, findings, steps, lastReply, planInHand, oldPlan, summary } = content;
  const words = [...user.first, ...user.rules, ...user.decisions, ...user.others];
  const lastWords = [...lastReply, ...content.lastRemarks];
  const lists = [checks.failing, checks.failedCommands, content.openTodos, files, checks.others, content.milestones];
  const lookups = [content.commands, content.reads, content.searches, content.doneTodos];

  page.place(steps, { together: share(0.07) });
  page.place(lastReply, { each: LONG });
  page.place(files.slice(0, FEW), { each: SHORT });
  page.place(content.searches.slice(0, FEW));
  page.place(oldPlan, { each: MEDIUM });
  page.place(words, { each: SHORT, together: share(0.15) });
  for (const list of [...lists, ...lookups]) page.place(list.slice(0, MANY), { each: SHORT, together: share(0.05) });
  page.place([...user.current, ...planInHand, ...summary], { each: 2 * LONG });
  page.place(findings.slice(0, FEW), { each: MEDIUM + SHORT });
  page.place([...words, ...findings], { each: SHORT });
  page.place([...lists.flat(), ...lookups.flat()], { each: MEDIUM });
  const texts = [...user.current, ...planInHand, ...lastWords, ...findings, ...words, ...summary, ...oldPlan];
  for (const each of [MEDIUM, LONG, undefined]) page.place([...texts, ...steps, ...lists.flat()], { each });
}
