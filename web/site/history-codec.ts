// A history as JSON. Each state is stored as its difference from the one before, and large contents as separate blobs.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { measureCommonEnds } from '../data/text-difference.js';
import type { History } from '../state/history.js';
import { createState, getDataSize, type State } from '../state/state.js';
import { mergeState, type Step } from '../state/step.js';
import { createRandomId } from './random.js';

export type Content = string | Uint8Array;

/** Contents up to this length are never worth a blob. */
const MAX_SMALL_CONTENT_LENGTH = 1000;

type Splice<Middle> = [prefixLength: number, middle: Middle, suffixLength: number];
type StoredContent = { text: string } | { base64: string } | { blobId: string; isText: boolean };

type BlobLoader = (blobId: string) => Promise<Uint8Array | undefined>;

interface StateDifference {
  previous: State | undefined;
  settings: Splice<string>;
  text: Splice<string>;
}

interface StoredState {
  /** The JSON of the state without its data's text and bytes. */
  settings: Splice<string>;
  /** The middle is an index into `contents`. */
  text: Splice<number>;
  /** An index into `contents`, or the bytes of the initial state. */
  bytes: number | 'initial' | null;
  dataSize: number;
}

/** A step whose states are indexes into `states`. */
interface StoredStep extends Omit<Step, 'state' | 'adaptation' | 'dropped'> {
  state: number;
  adaptation?: Omit<NonNullable<Step['adaptation']>, 'basis'> & { basis?: number };
  dropped?: { state: number; message: string };
}

export interface StoredHistory {
  contents: StoredContent[];
  states: StoredState[];
  steps: StoredStep[];
  index: number;
}

export interface InlinePolicy {
  /** The total length of the contents that the JSON may hold. */
  maxLength: number;
  /** Oldest first, a content never moves to a blob later. Newest first suits a browser that stores no blobs. */
  order: 'oldest-first' | 'newest-first';
}

function computeSplice(before: string, after: string): Splice<string> {
  const [prefixLength, suffixLength] = measureCommonEnds(before, after);
  return [prefixLength, after.slice(prefixLength, after.length - suffixLength), suffixLength];
}

const applySplice = (before: string, [prefixLength, middle, suffixLength]: Splice<string>): string =>
  before.slice(0, prefixLength) + middle + before.slice(before.length - suffixLength);

const formatSettings = (state: State): string =>
  JSON.stringify({ ...state, data: { ...state.data, text: '', bytes: null } });

function selectInlineContents(contents: Content[], { maxLength, order }: InlinePolicy): Set<Content> {
  const inline = new Set<Content>();
  let totalLength = 0;
  for (const content of order === 'oldest-first' ? contents : contents.toReversed()) {
    if (content.length > MAX_SMALL_CONTENT_LENGTH && totalLength + content.length > maxLength) continue;
    totalLength += content.length;
    inline.add(content);
  }
  return inline;
}

export class HistoryCodec {
  /** The blobs of the history that was last encoded or decoded, so that none is written twice. */
  private blobIds = new Map<Content, string>();
  /** Most steps are unchanged between two saves. */
  private readonly differences = new WeakMap<State, StateDifference>();

  /** Data that `initialState` holds is not stored again. */
  constructor(private readonly initialState: State) {}

  private getDifference(previous: State | undefined, state: State): StateDifference {
    const cached = this.differences.get(state);
    if (cached && cached.previous === previous) return cached;
    const difference = {
      previous,
      settings: computeSplice(previous ? formatSettings(previous) : '', formatSettings(state)),
      text: computeSplice((previous ?? this.initialState).data.text, state.data.text),
    };
    this.differences.set(state, difference);
    return difference;
  }

  encode(history: History, policy: InlinePolicy): { stored: StoredHistory; blobs: Map<string, Content> } {
    const contentIndexes = new Map<Content, number>();
    const addContent = (content: Content): number => {
      if (!contentIndexes.has(content)) contentIndexes.set(content, contentIndexes.size);
      return contentIndexes.get(content) as number;
    };
    const states: StoredState[] = [];
    let previous: State | undefined;
    const addState = (state: State): number => {
      const { data } = state;
      const { settings, text } = this.getDifference(previous, state);
      const [prefixLength, middle, suffixLength] = text;
      const isInitial = data.bytes === this.initialState.data.bytes;
      states.push({
        settings,
        text: [prefixLength, addContent(middle), suffixLength],
        bytes: data.bytes && (isInitial ? 'initial' : addContent(data.bytes)),
        dataSize: getDataSize(data),
      });
      previous = state;
      return states.length - 1;
    };
    const steps = history.steps.map(({ state, adaptation, dropped, ...flags }) => ({
      ...flags,
      dropped: dropped && { ...dropped, state: addState(dropped.state) },
      adaptation: adaptation && {
        ...adaptation,
        basis: adaptation.basis && addState({ ...state, ...adaptation.basis }),
      },
      state: addState(state),
    }));

    const inline = selectInlineContents([...contentIndexes.keys()], policy);
    const blobIds = new Map<Content, string>();
    const contents = [...contentIndexes.keys()].map((content): StoredContent => {
      const isText = typeof content === 'string';
      if (inline.has(content)) return isText ? { text: content } : { base64: toBase64(content) };
      const blobId = this.blobIds.get(content) ?? createRandomId();
      blobIds.set(content, blobId);
      return { blobId, isText };
    });
    this.blobIds = blobIds;
    const blobs = new Map([...blobIds].map(([content, blobId]) => [blobId, content]));
    return { stored: { contents, states, steps, index: history.index }, blobs };
  }

  private async decodeContent(stored: StoredContent, loadBlob: BlobLoader): Promise<Content | undefined> {
    if ('text' in stored) return stored.text;
    if ('base64' in stored) return fromBase64(stored.base64);
    const bytes = await loadBlob(stored.blobId);
    const content = bytes && stored.isText ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes) : bytes;
    if (content) this.blobIds.set(content, stored.blobId);
    return content;
  }

  /** A step whose blob is gone keeps its settings, and gets a `missingDataSize`. Throws if `stored` is damaged. */
  async decode(stored: StoredHistory, loadBlob: BlobLoader): Promise<History> {
    const contents = await Promise.all(stored.contents.map((content) => this.decodeContent(content, loadBlob)));
    let settings = '';
    let text: string | undefined = this.initialState.data.text;
    let state = this.initialState;
    const states = stored.states.map((entry) => {
      const [prefixLength, contentIndex, suffixLength] = entry.text;
      const middle = contents[contentIndex] as string | undefined;
      const before = prefixLength + suffixLength ? text : '';
      settings = applySplice(settings, entry.settings);
      text =
        before === undefined || middle === undefined
          ? undefined
          : applySplice(before, [prefixLength, middle, suffixLength]);
      const bytes =
        typeof entry.bytes === 'number' ? contents[entry.bytes] : entry.bytes && this.initialState.data.bytes;
      const input = JSON.parse(settings);
      state = mergeState(state, createState({ ...input, data: { ...input.data, text, bytes } }));
      return { state, missingDataSize: getDataSize(state.data) < entry.dataSize ? entry.dataSize : undefined };
    });
    const steps = stored.steps.map(({ state: stateIndex, adaptation, dropped, missingDataSize, ...flags }): Step => {
      const basis = adaptation?.basis === undefined ? undefined : states[adaptation.basis].state;
      return {
        ...flags,
        state: states[stateIndex].state,
        adaptation: adaptation && { ...adaptation, basis: basis && { data: basis.data, read: basis.read } },
        dropped: dropped && { ...dropped, state: states[dropped.state].state },
        missingDataSize: missingDataSize ?? states[stateIndex].missingDataSize,
      };
    });
    if (!steps[stored.index]) throw new RangeError(`The stored history has no step at index ${stored.index}.`);
    return { steps, index: stored.index };
  }
}
