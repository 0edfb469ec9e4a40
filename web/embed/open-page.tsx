// Starts the whole page, on the site or in the single file, from whatever link or lesson led to it.
import { useState } from 'preact/hooks';
import { useStore } from '../app/hooks.js';
import { lazy } from '../app/slots.js';
import { lessonState, STATE_ID } from '../share/lesson-state.js';
import { type Opening, readFragment } from '../share/link.js';
import type { Home } from '../share/share-dialog.js';
import { startSite } from '../site/start.js';
import { createState } from '../state/state.js';
import { reportHeight } from './frame.js';

const ShareDialog = lazy(async () => (await import('../share/share-dialog.js')).ShareDialog);

function ShareButton({ home }: { home: Home }) {
  const [open, setOpen] = useState(false);
  const { data } = useStore().state;
  return (
    <>
      <button type="button" class="primary" disabled={!data.text && !data.bytes} onClick={() => setOpen(true)}>
        Share
      </button>
      {open && <ShareDialog home={home} onClose={() => setOpen(false)} />}
    </>
  );
}

/** A link comes before the lesson that it points into. */
async function findOpening(): Promise<Opening & { source?: string }> {
  const link = await readFragment(location.hash);
  const json = document.getElementById(STATE_ID)?.textContent;
  if (link.state || link.problem) return { ...link, source: location.hash };
  if (!json) return link;
  try {
    return { ...link, source: json, state: lessonState(json) };
  } catch (error) {
    return { ...link, source: json, problem: (error as Error).message };
  }
}

export async function openPage(home: Home) {
  const container = document.getElementById('betahat') as HTMLElement;
  container.dataset.started = '';
  // Following a link to this same page changes only the fragment.
  addEventListener('hashchange', () => location.reload());
  const { state, source, problem, compact } = await findOpening();
  const { store } = await startSite(home.launcher, {
    // An example in the place of what could not be opened might be taken for it.
    state: problem ? createState() : state,
    source,
    problem,
    compact,
    tools: !compact && <ShareButton home={home} />,
  });
  if (compact) reportHeight(container);
  return store;
}
