/**
 * Take a file dropped anywhere on the page. Meanwhile the body has the class `dropping`.
 * @param {(file: File) => void} take
 */
export function onFileDropped(take) {
  const holdsFile = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  // Leaving one element for another fires both events, so only their balance says that the file has left.
  let depth = 0;
  const setDepth = (/** @type {number} */ next) => {
    depth = Math.max(next, 0);
    document.body.classList.toggle("dropping", depth > 0);
  };
  document.addEventListener("dragenter", (event) => holdsFile(event) && setDepth(depth + 1));
  document.addEventListener("dragleave", (event) => holdsFile(event) && setDepth(depth - 1));
  document.addEventListener("dragover", (event) => holdsFile(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    setDepth(0);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}
