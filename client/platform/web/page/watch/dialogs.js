// What the page's dialogs share.

/** @param {HTMLDialogElement} dialog */
export function closeOnTapOutside(dialog) {
  dialog.onclick = ({ clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
    if (isOutside && (clientX || clientY)) dialog.close(); // a key's click is at 0, 0
  };
}
