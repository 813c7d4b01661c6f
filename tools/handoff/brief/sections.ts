import type { Template } from '../../lib/text/template.ts';

/** The values of the brief's template that hold items. */
export const SECTIONS = [
  'setGoal',
  'currentTask',
  'ending',
  'lastSteps',
  'lastReply',
  'openTodos',
  'checks',
  'firstRequest',
  'userWords',
  'plan',
  'findings',
  'subagents',
  'done',
  'doneTodos',
  'files',
  'reads',
  'commands',
  'summary',
  // For a template that lacks the finer ones above.
  'goal',
  'exchanges',
] as const;

export type Section = (typeof SECTIONS)[number];

/** Whether a template has a place for a section. Room is spent only on what it will show. */
export type Layout = (section: Section) => boolean;

/** For printing some sections alone. `goal` and `exchanges` take the place of the finer ones that they stand for. */
export function layoutFor(wanted: readonly Section[]): Layout {
  const isCoarse = wanted.includes('goal') || wanted.includes('exchanges');
  return (section) => !isCoarse || wanted.includes(section);
}

export function layoutOf(template: Template, frame: Readonly<Record<string, string>>): Layout {
  const mark = (section: Section): string => `\0${section}\0`;
  const page = template({ ...frame, ...Object.fromEntries(SECTIONS.map((section) => [section, mark(section)])) });
  return (section) => page.includes(mark(section));
}

/** The first of these that the template has. */
export function firstIn(layout: Layout, ...choices: [Section, ...Section[]]): Section {
  return choices.find(layout) ?? choices[0];
}
