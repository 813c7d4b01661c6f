import type { FolderQuestion } from '../../continuation/create.ts';
import { t } from '../text/language.ts';
import { type Dialog, showForm } from '../ui/dialog.ts';
import { type Child, h } from '../ui/dom.ts';
import { demanded, field } from '../ui/fields.ts';
import { icon } from '../ui/icons.ts';
import { button, notice } from '../ui/parts.ts';

interface FolderForm {
  readonly sessionId: string;
  /** `null` where the session's own folder is there, and the person wants another. */
  readonly question: FolderQuestion | null;
  /** Absent until there is one. */
  readonly present: string | undefined;
  choose(folder: string): Promise<void>;
}

/** Asks where the work goes on. A likely folder is offered, and never chosen for the person. */
export function showFolderForm(dialog: Dialog, { sessionId, question, present, choose }: FolderForm): void {
  const folder = h('input', { name: 'folder', class: 'mono', spellcheck: 'false', value: present });
  const offer = (likely: string): Child => {
    const take = (): void => {
      folder.value = likely;
      folder.dispatchEvent(new Event('input', { bubbles: true }));
      folder.focus();
    };
    return button([icon('folder'), likely], take, { class: 'button likely-folder mono' });
  };
  dialog.element.classList.remove('wide');
  showForm(dialog, {
    draft: `folder ${sessionId}`,
    fields: [
      question && notice('warn', question.gone === null ? t.workplace.elsewhere : t.workplace.gone, question.gone),
      field(t.workplace.question, folder, t.workplace.hint),
      question?.likely.map(offer),
    ],
    submitLabel: t.workplace.use,
    submit: async () => choose(demanded(folder, t.workplace.missing)),
  });
}
