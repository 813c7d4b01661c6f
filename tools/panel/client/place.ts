// All that is on screen is named after the `#`, so a link survives a reload and the token is in no link.
import { queryOf } from './api.ts';

export const SECTIONS = ['reviews', 'handoffs', 'settings'] as const;

export type Section = (typeof SECTIONS)[number];
export type Options = Readonly<Record<string, string | number | undefined>>;

export interface Place {
  readonly section: Section;
  readonly id: string | undefined;
  readonly options: Readonly<Record<string, string | undefined>>;
}

/** One of the sections of the page. */
export interface Screen {
  readonly element: HTMLElement;
  show(place: Place): void;
  /** Loads again what it shows, without disturbing the reader. */
  refresh(): void;
}

export function currentPlace(): Place {
  const [, name, id, query] = /^#\/([a-z]+)(?:\/([^?]+))?(?:\?(.*))?/.exec(location.hash) ?? [];
  return {
    section: SECTIONS.find((section) => section === name) ?? 'reviews',
    id: id === undefined ? undefined : decoded(id),
    options: Object.fromEntries(new URLSearchParams(query)),
  };
}

export function linkTo(section: Section, id?: string, options: Options = {}): string {
  const query = String(queryOf(options));
  return `#/${section}${id === undefined ? '' : `/${encodeURIComponent(id)}`}${query && `?${query}`}`;
}

export function goTo(link: string): void {
  location.hash = link;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
