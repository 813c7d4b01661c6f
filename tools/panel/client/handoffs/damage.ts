import type { Condition } from '../../handoffs/condition.ts';
import type { Repaired } from '../../handoffs/repair.ts';
import { call } from '../api.ts';
import { t } from '../text/language.ts';
import { actionButton, showMessage } from '../ui/dialog.ts';
import { type Child, h } from '../ui/dom.ts';
import { facts, notice, warningsNotice } from '../ui/parts.ts';

/** An incomplete handoff can be repaired again, since its session may have turned up. */
export function conditionNotice(id: string, condition: Condition | null, onChange: () => void): Child {
  if (condition === null || condition.state === 'intact') return undefined;
  const repair = repairButton(id, onChange);
  if (condition.state === 'incomplete') return notice('warn', t.damage.isIncomplete, condition.reason, repair);
  return notice('bad', t.damage.isDamaged, `${condition.reason}\n${t.damage.repairHint}`, repair);
}

export function repairButton(id: string, onChange: () => void): Child {
  return actionButton(t.damage.repair, async () => {
    const repaired = await call('POST /api/handoff/repair', { id });
    onChange();
    showMessage(t.damage.repair, outcomeOf(repaired));
  });
}

function outcomeOf({ status, loss, keptIn, warnings }: Repaired): Child {
  return [
    notice(loss === null ? 'good' : 'warn', t.damage.outcomes[status], loss),
    keptIn && facts([[t.damage.keptIn, h('span', { class: 'mono' }, keptIn)]]),
    warningsNotice(warnings),
  ];
}
