// The ways to share, each with what it is for and the text or file to take away.
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { staticResults } from '../results/static-html.js';
import { getDataSize, type State } from '../state/state.js';
import { count } from '../tables/format.js';
import { TextField } from '../ui/controls.js';
import { CopyButton } from '../ui/copy.js';
import { download } from '../ui/take-away.js';
import { singleFile } from './lesson.js';
import { embedLink, packState, pageLink } from './link.js';
import type { Home } from './share-dialog.js';
import { forHostPage } from './shared-state.js';
import { elementSnippet, frameSnippet, MOST_SNIPPET_DATA, quartoSnippet } from './snippets.js';

export type FormName = 'Link' | 'Lesson file' | 'Iframe' | 'Element' | 'Quarto' | 'Static HTML';

export interface Sharing {
  home: Home;
  state: State;
  /** The state's title or, if it has none, one made from the data's name. */
  title: string;
  /** Where readers can reach the calculator. It is empty when this page was opened from disk. */
  address: string;
  setAddress(address: string): void;
  /** Of the preview, in pixels. */
  height: number;
  choose(form: FormName): void;
}

const ELEMENT_SCRIPT = 'betahat-element.js';
/** Some mail programs and chats cut a link at about this length. */
const LONG_LINK = 2000;
/** A frame scrolls where its host does not resize it, which is better than one many screens tall. */
const FRAME_HEIGHT = { least: 300, most: 1200 };

const isLocal = (address: string) => !/^https?:\/\/(?!localhost\b|127\.|\[::1\])./i.test(address);

/** `null` until the work for this very state is done, so that an old text is never copied. */
function useMade<Value>(state: State, make: () => Promise<Value>): Value | null {
  const [made, setMade] = useState<{ state: State; value: Value }>();
  useEffect(() => {
    let current = true;
    make().then((value) => current && setMade({ state, value }));
    return () => {
      current = false;
    };
  }, [state]);
  return made?.state === state ? made.value : null;
}

function Takeaway({ text, children }: { text: string | null; children?: ComponentChildren }) {
  return (
    <div class="stack" aria-busy={text === null}>
      <textarea
        aria-label="Text to share"
        readOnly
        rows={3}
        value={text ?? ''}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="controls" inert={text === null}>
        <CopyButton text={text ?? ''} />
        {children}
      </div>
    </div>
  );
}

function TooLarge({ what, choose }: Pick<Sharing, 'choose'> & { what: string }) {
  return (
    <p class="notice warning">
      This data is too large for {what}.{' '}
      <button type="button" class="link" onClick={() => choose('Lesson file')}>
        Share a lesson file instead
      </button>
    </p>
  );
}

/** Asked for only when this page's own address may be of no use to anyone else. */
function Address({ home, address, setAddress }: Sharing) {
  if (home.onSite && !isLocal(location.href)) return null;
  return (
    <div class="controls">
      <TextField label="Address" value={address} onInput={setAddress} />
      {isLocal(address) && (
        <span class="hint">Others cannot reach this computer. Give the web address of betahat.</span>
      )}
    </div>
  );
}

const withoutFragment = (address: string) => address.trim().split('#')[0];

function LinkForm(sharing: Sharing) {
  const { state, address, choose } = sharing;
  const packed = useMade(state, () => packState(state));
  if (packed === undefined) return <TooLarge what="a link" choose={choose} />;
  const link = packed && pageLink(withoutFragment(address), packed);
  return (
    <>
      <p class="hint">The data and the model are inside the link, in the part that no server is sent.</p>
      <Address {...sharing} />
      {address && (
        <Takeaway text={link}>
          {link && link.length > LONG_LINK && (
            <span class="hint">At {count(link.length)} characters, it may be cut by mail or chat.</span>
          )}
        </Takeaway>
      )}
    </>
  );
}

function FrameForm(sharing: Sharing) {
  const { state, address, title, height, choose } = sharing;
  const packed = useMade(state, () => packState(forHostPage(state)));
  if (packed === undefined) return <TooLarge what="an iframe" choose={choose} />;
  const tall = Math.min(Math.max(height, FRAME_HEIGHT.least), FRAME_HEIGHT.most);
  return (
    <>
      <p class="hint">For Canvas, Brightspace, Sakai and most other pages. Paste it into the editor’s HTML view.</p>
      <Address {...sharing} />
      {address && <Takeaway text={packed && frameSnippet(embedLink(withoutFragment(address), packed), title, tall)} />}
    </>
  );
}

function LessonForm({ home, state, title }: Sharing) {
  const store = useStore();
  const [outcome, setOutcome] = useState<{ text: string; failed?: boolean }>();
  async function save() {
    try {
      const titled = { ...state, view: { ...state.view, title } };
      const lesson = { title, state: titled, tables: await staticResults(store, state.view.panels) };
      const name = `${title.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'lesson'}.html`;
      download(name, new Blob([singleFile(await home.program(), lesson)], { type: 'text/html' }));
      setOutcome({
        text: `Look for ${name} among your downloads. If this site blocks them, open the page in its own tab.`,
      });
    } catch (error) {
      setOutcome({ text: `The lesson could not be made. ${(error as Error).message}`, failed: true });
    }
  }
  return (
    <>
      <p class="hint">
        One HTML file with the calculator, the data and the model. It works offline, and still shows its tables where
        scripts are off. Upload it to your course, or send it.
      </p>
      <div class="controls">
        <button type="button" class="primary" onClick={save}>
          Save as lesson
        </button>
      </div>
      <p class={outcome?.failed ? 'notice error' : 'hint'} role="status">
        {outcome?.text}
      </p>
    </>
  );
}

function ScriptForm({ home, state, choose, write, children }: Sharing & ScriptFormProps) {
  if (getDataSize(state.data) > MOST_SNIPPET_DATA) return <TooLarge what="a snippet" choose={choose} />;
  return (
    <>
      <p class="hint">{children}</p>
      <Takeaway text={write(forHostPage(state))}>
        {home.onSite && (
          <a href={ELEMENT_SCRIPT} download>
            Download {ELEMENT_SCRIPT}
          </a>
        )}
      </Takeaway>
    </>
  );
}

interface ScriptFormProps {
  write(state: State): string;
  children: ComponentChildren;
}

function ElementForm(sharing: Sharing) {
  const hosted = sharing.home.onSite && !isLocal(location.href);
  const script = hosted ? new URL(ELEMENT_SCRIPT, location.href).href : ELEMENT_SCRIPT;
  return (
    <ScriptForm {...sharing} write={(state) => elementSnippet(state, script)}>
      For your own site, reveal.js and other pages that keep scripts.{' '}
      {!hosted && `Put ${ELEMENT_SCRIPT} beside the page.`}
    </ScriptForm>
  );
}

const QuartoForm = (sharing: Sharing) => (
  <ScriptForm {...sharing} write={(state) => quartoSnippet(state, ELEMENT_SCRIPT)}>
    For Quarto, R Markdown and pandoc. Put {ELEMENT_SCRIPT} beside the document. A second calculator needs no script
    line.
  </ScriptForm>
);

function StaticForm({ state }: Sharing) {
  const store = useStore();
  const html = useMade(state, () => staticResults(store, state.view.panels));
  return (
    <>
      <p class="hint">
        The tables alone, with no script or style sheet for Canvas to strip. Paste it into the HTML view.
      </p>
      <Takeaway text={html} />
    </>
  );
}

export const FORMS: Record<FormName, (sharing: Sharing) => ComponentChildren> = {
  Link: LinkForm,
  'Lesson file': LessonForm,
  Iframe: FrameForm,
  Element: ElementForm,
  Quarto: QuartoForm,
  'Static HTML': StaticForm,
};
