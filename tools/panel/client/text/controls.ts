// The tools word their messages for the command line. On the page, a flag or a verb is a control with a label.
import { t } from './language.ts';

/** Quoted and bracketed text is taken whole, so that a flag in somebody's own command stays as it is. */
const TERM =
  /"[^"\n]*"|`[^`\n]*`|\([^()\n]*\)|(?<!\S)--[a-z-]+(?: [A-Z][A-Z=]+\b)?|\b[a-z]+(?:_[a-z]+|(?:[A-Z][a-z]+)+)\b/g;

export function inPageTerms(message: string): string {
  const labels = labelsByTerm();
  return message.replace(/^not_authorized: /, '').replace(TERM, (term) => {
    const label = labels.get(term.startsWith('--') ? term.replace(/ .*/, '') : term.replaceAll('"', ''));
    return label === undefined ? term : t.quoted(label);
  });
}

function labelsByTerm(): Map<string, string> {
  return new Map(
    Object.entries({
      ...t.reviews.actions,
      ...t.reviews.statuses,
      ...t.settings.limits,
      start: t.reviews.start,
      claim: t.reviewing.claim,
      release: t.reviewing.release,
      'release --force': t.reviewing.takeOver,
      pass: t.reviewing.pass,
      fail: t.reviewing.fail(0),
      waive: t.reviewing.waive,
      '--as': t.reviewing.name,
      '--notes': t.reviews.notes,
      'handoff review list --all': t.reviews.everywhere,
      '--new': t.start.isNew,
      '--base': t.reviews.base,
      '--goal': t.reviews.goal,
      '--check': t.reviews.checks,
      '--reviewer': t.route.harness,
      '--model': t.route.model,
      '--effort': t.route.effort,
      '--force': t.revision.force,
      'start --new': t.start.isNew,
      'revision --force': t.revision.force,
      'handoff review revision --other-branch': t.revision.takeBranch,
      'handoff config set reviewer.harness HARNESS': t.sections.settings,
    }),
  );
}
