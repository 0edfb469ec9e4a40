// The panels that are not needed for the first tables, and so load when they are first shown.
import type { ComponentType } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ReadingList } from '../reading/reading-list.js';
import { useRetryOnReconnect } from '../ui/use-reconnect.js';
import type { WorkingTarget } from '../working/target.js';

interface Slots {
  reading?: ComponentType;
  working?: ComponentType<{ target: WorkingTarget; onClose(): void }>;
  plots?: ComponentType;
  checks?: ComponentType;
  choosing?: ComponentType;
  rcode?: ComponentType;
}

/** A failed load is retried by a button, when the connection returns, and when the view is next opened. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return (props) => {
    const [status, setStatus] = useState<'loading' | 'loaded' | 'failed'>('loading');
    const retry = () => setStatus('loading');
    useRetryOnReconnect(status === 'failed', retry);
    useEffect(() => {
      if (status === 'failed') return;
      if (Loaded) return setStatus('loaded');
      load().then(
        (component) => {
          Loaded = component;
          setStatus('loaded');
        },
        () => setStatus('failed'),
      );
    }, [status]);
    if (Loaded) return <Loaded {...props} />;
    if (status !== 'failed') return <p class="hint loading">Loading…</p>;
    const { onClose } = props as { onClose?(): void };
    return (
      <p class="notice error" role="alert">
        This part could not be loaded. Check the connection.{' '}
        <button type="button" class="link" onClick={retry}>
          Try again
        </button>{' '}
        {onClose && (
          <button type="button" class="link" onClick={onClose}>
            Close
          </button>
        )}
      </p>
    );
  };
}

export const slots: Slots = {
  reading: ReadingList,
  working: lazy(async () => (await import('../working/working.js')).Working),
  plots: lazy(async () => (await import('../plots/plots.js')).Plots),
  checks: lazy(async () => (await import('../checks/checks.js')).Checks),
  choosing: lazy(async () => (await import('../choosing/choosing.js')).Choosing),
  rcode: lazy(async () => (await import('../rcode/r-code.js')).RCode),
};
