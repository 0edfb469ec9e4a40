// Says beforehand what a reload would lose, and afterwards what it did.
import { useLayoutEffect, useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { isEditable } from '../history/history-controls.js';
import type { StorageStatus, TabStorage } from './tab-storage.js';

const WARNINGS: Partial<Record<StorageStatus, string>> = {
  denied: 'This page may not use the browser’s storage here, so a reload will lose your changes.',
  'too-large':
    'The browser will not store data this large. After a reload you will have to open or paste it again; your settings are kept.',
};

export function StorageNotice({ storage }: { storage: TabStorage }) {
  const { step, state } = useStore();
  const [status, setStatus] = useState(storage.status);
  useLayoutEffect(() => {
    storage.onStatusChange = () => setStatus(storage.status);
    storage.onStatusChange();
  }, [storage]);
  const missing = `${state.data.name || 'Your data'} could not be kept over the reload. Open or paste it again: the settings are as you left them.`;
  const message = step.missingDataSize ? missing : isEditable(state) && WARNINGS[status];
  return (
    <div role="status" aria-busy={status === 'saving'}>
      {message && <p class="notice warning site-problem">{message}</p>}
    </div>
  );
}
