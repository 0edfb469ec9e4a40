import { useLayoutEffect } from 'preact/hooks';

/** While `hasFailed`, calls `retry` when the network connection returns. */
export function useRetryOnReconnect(hasFailed: boolean, retry: () => void): void {
  useLayoutEffect(() => {
    if (!hasFailed) return;
    addEventListener('online', retry);
    return () => removeEventListener('online', retry);
  }, [hasFailed]);
}
