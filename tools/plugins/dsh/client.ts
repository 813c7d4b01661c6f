// The browser half of the bundle: two buttons above the composer that type the commands. Built as `dist/dsh-client.js`.
import { sessionNamedIn } from './opened-session.ts';

const SLOT = 'conversation.input.dock';
const BUTTONS = [
  { label: 'Review', command: '/handoff-review', title: 'Have a read-only session review this work' },
  {
    label: 'Continue in a new session',
    command: '/handoff-continue',
    title: 'Carry this work on with a fresh context',
  },
];
const ROW_STYLE = { display: 'flex', justifyContent: 'center', gap: 8, padding: 4 };
const BUTTON_STYLE = {
  font: 'inherit',
  fontSize: 12,
  color: 'inherit',
  background: 'transparent',
  border: '1px solid rgb(128 128 128 / 40%)',
  borderRadius: 12,
  padding: '2px 10px',
  cursor: 'pointer',
};

interface React {
  createElement(type: string, props: object, children: unknown): unknown;
  useState<T>(initial: T): [T, (next: T) => void];
}

type Component = (props: { readonly sessionId: string }) => unknown;

interface PageContext {
  readonly slots: {
    inject(slot: string, register: () => unknown): void;
    register(place: { name: string; id: string; order: number }, component: Component): unknown;
  };
  readonly remote: {
    readonly commands: { execute(sessionId: string, line: string, images: never[]): Promise<Executed> };
  };
  readonly sessions: { open(sessionId: string): void };
}

interface Executed {
  readonly value?: { readonly result: { readonly kind: string; readonly text?: string } };
}

declare const window: {
  readonly __ModuleLoader__: { load(module: { id: string; factory(require: (name: 'react') => React): object }): void };
};

window.__ModuleLoader__.load({
  id: 'handoff-kit/dsh',
  factory: (load) => ({
    inject: ['slots', 'remote', 'remote.commands', 'sessions'],
    apply(ctx: PageContext): void {
      const place = { name: SLOT, id: 'handoff-kit', order: 100 };
      ctx.slots.inject(SLOT, () => ctx.slots.register(place, buttonRow(load('react'), ctx)));
    },
  }),
});

function buttonRow({ createElement, useState }: React, ctx: PageContext): Component {
  return ({ sessionId }) => {
    const [isBusy, setBusy] = useState(false);
    const buttons = BUTTONS.map(({ label, command, title }) => {
      const onClick = (): void => {
        setBusy(true);
        runAndFollow(ctx, sessionId, command).finally(() => setBusy(false));
      };
      const props = { key: command, type: 'button', title, disabled: isBusy, style: BUTTON_STYLE, onClick };
      return createElement('button', props, label);
    });
    return createElement('div', { style: ROW_STYLE }, buttons);
  };
}

/** The page shows a command's answer, or its error, as it does for one that was typed. */
async function runAndFollow(ctx: PageContext, sessionId: string, command: string): Promise<void> {
  const { value } = await ctx.remote.commands.execute(sessionId, command, []);
  const opened = value?.result.kind === 'success' ? sessionNamedIn(value.result.text ?? '') : undefined;
  if (opened !== undefined) ctx.sessions.open(opened);
}
