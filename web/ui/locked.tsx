/** Beside the heading of a panel that the author has locked. */
export function LockedMark() {
  return (
    <span class="hint locked-mark screen-only">
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d="M3.5 7.5h9v6.5h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5" />
      </svg>
      Locked
    </span>
  );
}
