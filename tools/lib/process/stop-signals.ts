import { KitError } from '../errors/errors.ts';

type Listener = (signal: NodeJS.Signals) => void;

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const listeners = new Set<Listener>();

/** Takes over the signals that ask this process to stop, until the returned function is called. */
export function onStopSignal(listener: Listener): () => void {
  // One handler serves any number of children: Node warns of a leak from the eleventh.
  if (listeners.size === 0) for (const signal of STOP_SIGNALS) process.on(signal, tellListeners);
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) for (const signal of STOP_SIGNALS) process.off(signal, tellListeners);
  };
}

/** Once its children have ended, this process ends as if the signal had never been taken over. */
export function obeyStopSignal(signal: NodeJS.Signals): never {
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  // Whoever else listens has heard it already, and decides what becomes of the process.
  throw new KitError('io', `Stopped by ${signal}.`);
}

function tellListeners(signal: NodeJS.Signals): void {
  for (const listener of listeners) listener(signal);
}
