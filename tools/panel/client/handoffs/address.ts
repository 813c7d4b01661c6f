// The search and the filters are a part of the address, and every link of this screen carries them along.
import type { Filter } from '../../handoffs/filter.ts';
import { currentPlace, linkTo, type Options, type Place } from '../place.ts';

const LIST_OPTIONS = ['q', 'scope', 'project', 'harness', 'from', 'to'] as const;

export type ListOption = (typeof LIST_OPTIONS)[number];

export function linkToHandoff(id: string | undefined, options: Options = {}): string {
  const present = currentPlace().options;
  return linkTo('handoffs', id, {
    ...options,
    ...Object.fromEntries(LIST_OPTIONS.map((name) => [name, present[name]])),
  });
}

/** Within the handoff that is open, the choice of whose turns to show holds. */
export function linkToView(id: string, options: Options): string {
  const place = currentPlace();
  return linkToHandoff(id, { class: id === place.id ? place.options.class : undefined, ...options });
}

export function linkToTurn(id: string, turn: number): string {
  return linkToView(id, { view: 'timeline', turn });
}

/** The present address with other choices for the list. An empty value takes one back. */
export function withListOptions(changes: Partial<Record<ListOption, string>>): string {
  const { id, options } = currentPlace();
  const kept = Object.entries({ ...options, ...changes }).filter(([, value]) => value !== '');
  return linkTo('handoffs', id, Object.fromEntries(kept));
}

export function filterOf({ options: { project, harness, from, to } }: Place): Filter {
  return { project, harness, since: midnightOf(from, 0), before: midnightOf(to, 1) };
}

/** On the reader's own clock. */
function midnightOf(day: string | undefined, daysLater: number): string | undefined {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  const isPlausible = date.getFullYear() >= 1970 && date.getFullYear() < 9999;
  return isPlausible ? date.toISOString() : undefined;
}
