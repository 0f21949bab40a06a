// The tab's title: the page's own, behind whatever calls for the reader.

const parts = { call: "", count: "", page: document.title };

/** @param {string} subject what the page shows */
export function setTitle(subject) {
  parts.page = [subject, "Lettrine"].filter(Boolean).join(" · ");
  show();
}

/**
 * @param {"call" | "count"} kind
 * @param {string} mark empty for none
 */
export function markTitle(kind, mark) {
  parts[kind] = mark;
  show();
}

function show() {
  const title = [parts.count, parts.call, parts.page].filter(Boolean).join(" ");
  if (document.title !== title) document.title = title;
}
