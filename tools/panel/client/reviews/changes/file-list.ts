import type { ShownFile } from '../../../reviews/changes.ts';
import { t } from '../../text/language.ts';
import { type Child, h } from '../../ui/dom.ts';
import { icon } from '../../ui/icons.ts';
import { badge, button } from '../../ui/parts.ts';
import type { Desk } from '../reviewing/desk.ts';
import { storedOn, unsentOn } from './diff-file.ts';
import { viewedIn } from './viewed.ts';

export interface FileSection {
  readonly file: ShownFile;
  readonly element: HTMLDetailsElement;
}

export function fileList(desk: Desk, sections: readonly FileSection[]): Child {
  const isViewed = viewedIn(desk.review.id);
  const viewed = sections.filter(({ file }) => isViewed(file)).length;
  return [
    h('p', { class: 'eyebrow' }, t.changes.viewedOf(viewed, sections.length)),
    sections.map((section) =>
      fileButton(section, [findingCount(desk, section.file), isViewed(section.file) && icon('passed')]),
    ),
  ];
}

function fileButton({ file: { path, status }, element }: FileSection, marks: Child): Child {
  const reveal = (): void => {
    element.open = true;
    element.scrollIntoView();
    element.querySelector('summary')?.focus({ preventScroll: true });
  };
  const nameStart = path.lastIndexOf('/') + 1;
  const name = h('span', { class: 'grow clipped' }, path.slice(nameStart), h('small', {}, path.slice(0, nameStart)));
  return button([name, marks], reveal, { class: `file ${status}`, title: path, 'data-key': `to ${path}` });
}

function findingCount(desk: Desk, file: ShownFile): Child {
  const stored = storedOn(file);
  const all = stored.length + unsentOn(file, desk).length;
  return all > 0 && badge(String(all), stored.some(({ status }) => status === 'open') ? 'bad' : 'neutral');
}
