import type { Finding } from '../../../review/model/review.ts';
import type { ChangesQuery, ShownFile } from '../../reviews/changes.ts';
import type { DiffRow } from '../../reviews/diff-rows.ts';
import { call } from '../api.ts';
import { diffTable } from '../diff/table.ts';
import { linkTo } from '../place.ts';
import { t } from '../text/language.ts';
import { actionButton } from '../ui/dialog.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { badge, fold, lineCounts } from '../ui/parts.ts';
import { findingNote } from './findings.ts';

export function diffFile(file: ShownFile, query: ChangesQuery): HTMLDetailsElement {
  const { path, oldPath, status, withheld } = file;
  const body = h('div');
  const load = async (): Promise<void> => {
    const { files } = await call('GET /api/review/changes', { ...query, path });
    fill(
      body,
      files.map((whole) => contentOf(query.id, whole)),
    );
  };
  fill(
    body,
    withheld === 'deferred'
      ? h('div', { class: 'item' }, actionButton(t.changes.load, load))
      : contentOf(query.id, file),
  );
  const summary = [
    h('span', { class: 'mono grow' }, oldPath === undefined ? path : `${oldPath} → ${path}`),
    status !== 'modified' && badge(t.changes.statuses[status]),
    lineCounts(file),
  ];
  return fold(path, summary, body, { class: 'fold diff-file', open: true });
}

export function findingCount({ findings, rows }: ShownFile): Child {
  const all = [...findings, ...rows.flatMap((row) => row.findings ?? [])];
  return all.length > 0 && badge(String(all.length), all.some(({ status }) => status === 'open') ? 'bad' : 'neutral');
}

function contentOf(id: string, { path, rows, findings, mode, withheld, omittedLines }: ShownFile): Child {
  const remark = (text: string): Child => h('p', { class: 'item muted' }, text);
  return [
    mode && remark(t.changes.mode(mode.before, mode.after)),
    findings.map((finding) =>
      h(
        'div',
        { class: 'item' },
        withheld === null && finding.lineChanged && whereItWas(id, finding),
        findingNote(finding, true),
      ),
    ),
    withheld !== null && withheld !== 'deferred' && remark(t.changes[withheld]),
    rows.length > 0 && diffTable(rows, { path, below: notesOn }),
    rows.length === 0 && withheld === null && findings.length === 0 && !mode && remark(t.changes.noLines),
    omittedLines > 0 && remark(t.changes.omitted(omittedLines)),
  ];
}

/** A line that has changed since can still be seen in the round that raised the finding. */
function whereItWas(review: string, { id, round }: Finding): Child {
  const link = h('a', { href: linkTo('reviews', review, { changes: round, finding: id }) }, t.changes.seeRound(round));
  return h('p', { class: 'muted' }, `${t.changes.lineChanged} `, link);
}

function notesOn({ findings = [] }: DiffRow): Child[] {
  return findings.map((finding) => findingNote(finding, false));
}
