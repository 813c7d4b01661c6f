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

function tellListeners(signal: NodeJS.Signals): void {
  for (const listener of listeners) listener(signal);
}
