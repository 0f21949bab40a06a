// A page's modules run only once they have all come.

document.getElementById("stalled")?.remove();
