// Of a page's modules, this one runs first.

if (document.documentElement.hasAttribute("data-outdated")) throw new Error("This browser is too old");

document.getElementById("stalled")?.remove();
