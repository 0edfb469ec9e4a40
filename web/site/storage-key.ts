// Frames in one tab share its sessionStorage, so each calculator's work needs a key of its own.

/** The index of this frame in its parent, and of each ancestor in its own. Any origin may read these. */
function getFramePath(frame: Window): number[] {
  const { parent } = frame;
  if (parent === frame) return [];
  const siblings = Array.from({ length: parent.length }, (_, index) => parent[index]);
  return [...getFramePath(parent), siblings.indexOf(frame)];
}

/** `source` is the text that the page was opened from: a link's fragment, a lesson's JSON or an example. */
export function createStorageKey(source: string): string {
  let hash = 0;
  for (let index = 0; index < source.length; index++) hash = (Math.imul(hash, 31) + source.charCodeAt(index)) | 0;
  return `betahat ${location.pathname} ${getFramePath(window).join('.')} ${source.length} ${hash}`;
}
