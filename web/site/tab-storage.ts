// Keeps the history over a reload, in this tab alone. A host may deny storage; the calculator works without it.
import { createHistory, getPresentStep, type History } from '../state/history.js';
import type { State } from '../state/state.js';
import type { Store } from '../state/store.js';
import { LEASE_DURATION_MS, loadBlob, synchronizeBlobs } from './blob-store.js';
import { type Content, HistoryCodec, type InlinePolicy } from './history-codec.js';

/** Browsers allow a tab about five million characters, which its frames and links share. */
const MAX_INLINE_LENGTH = 2_000_000;
const SAVE_DELAY_MS = 1000;
const LEASE_RENEWAL_INTERVAL_MS = LEASE_DURATION_MS / 24;

/** `denied`: a reload loses everything. `too-large`: it loses data that is too large for sessionStorage. */
export type StorageStatus = 'saved' | 'saving' | 'denied' | 'too-large';

export class TabStorage {
  status: StorageStatus = 'saved';
  onStatusChange?: () => void;

  private readonly codec: HistoryCodec;
  private readonly policy: InlinePolicy = { maxLength: MAX_INLINE_LENGTH, order: 'oldest-first' };
  private blobs = new Map<string, Content>();
  private synchronization = Promise.resolve();

  constructor(
    private readonly key: string,
    private readonly initialState: State,
  ) {
    this.codec = new HistoryCodec(initialState);
  }

  async loadHistory(): Promise<History> {
    try {
      const json = sessionStorage.getItem(this.key);
      if (json) return await this.codec.decode(JSON.parse(json), loadBlob);
    } catch {
      // The first save reports storage that is denied, and replaces an entry that is damaged.
    }
    return createHistory(this.initialState);
  }

  startAutosave(store: Store): void {
    let saved = store.history;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const save = (): void => {
      clearTimeout(timer);
      timer = undefined;
      if (store.history === saved) return;
      saved = store.history;
      if (this.write(saved)) this.synchronize(store);
    };
    store.subscribe(() => {
      if (store.history === saved) return;
      // A blob cannot be written while the page unloads, so a change that may need one is saved at once.
      const hasNewData = !store.typingRun && store.state.data !== getPresentStep(saved).state.data;
      // The oldest step's text is stored whole, so dropping that step makes a new content.
      const hasNewBase = store.history.index > 0 && store.history.steps[0].state.data !== saved.steps[0].state.data;
      if (hasNewData || hasNewBase) setTimeout(save);
      else timer ??= setTimeout(save, SAVE_DELAY_MS);
    });
    addEventListener('pagehide', save);
    // A phone may discard a hidden tab with no other event, and a tab that slept may have outlived its lease.
    document.addEventListener('visibilitychange', () => (document.hidden ? save() : this.synchronize(store)));
    setInterval(() => this.synchronize(store), LEASE_RENEWAL_INTERVAL_MS);
    this.write(saved);
    store.settled().then(() => this.synchronize(store));
  }

  private setStatus(status: StorageStatus): void {
    if (status === this.status) return;
    this.status = status;
    this.onStatusChange?.();
  }

  /** Returns the blobs that the entry refers to, or `undefined` if it could not be written. */
  private tryToWrite(history: History): Map<string, Content> | undefined {
    const { stored, blobs } = this.codec.encode(history, this.policy);
    try {
      sessionStorage.setItem(this.key, JSON.stringify(stored));
      return blobs;
    } catch {
      return undefined;
    }
  }

  /** Over the quota, the data moves to blobs, and then the other steps are left out. Returns whether the blobs changed. */
  private write(history: History): boolean {
    let blobs = this.tryToWrite(history);
    while (!blobs && this.policy.maxLength > 0) {
      // The lower limit stays, or each save would move the data out of its blob and into a new one.
      this.policy.maxLength = Math.floor(this.policy.maxLength / 4);
      blobs = this.tryToWrite(history);
    }
    blobs ??= this.tryToWrite({ steps: [getPresentStep(history)], index: 0 });
    if (!blobs) {
      this.setStatus('denied');
      return false;
    }
    const hasNewBlob = [...blobs.keys()].some((blobId) => !this.blobs.has(blobId));
    const hasChanged = hasNewBlob || blobs.size !== this.blobs.size;
    this.blobs = blobs;
    if (hasNewBlob) this.setStatus('saving');
    else if (this.status === 'denied' || !blobs.size) this.setStatus('saved');
    return hasChanged;
  }

  private synchronize(store: Store): void {
    this.synchronization = this.synchronization.then(async () => {
      const { blobs } = this;
      const isStored = await synchronizeBlobs(blobs).then(
        () => true,
        () => !blobs.size,
      );
      if (!isStored && this.policy.order === 'oldest-first') {
        this.policy.order = 'newest-first';
        if (this.write(store.history)) return this.synchronize(store);
      }
      const isCurrent = [...this.blobs.keys()].every((blobId) => blobs.has(blobId));
      if (isCurrent && this.status !== 'denied') this.setStatus(isStored ? 'saved' : 'too-large');
    });
  }
}
