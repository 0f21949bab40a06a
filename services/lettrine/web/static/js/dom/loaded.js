// A page's modules run only once they have all come, and this one runs first.

if (document.documentElement.hasAttribute("data-outdated")) throw new Error("This browser is too old");

document.getElementById("stalled")?.remove();
