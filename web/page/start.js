// The page's script. The rest needs the words and drawings as it loads, and WebKit mishandles top-level await.

import { illustrate, loadArt } from "./art.js";
import { loadWords } from "./words.js";

Promise.all([loadWords(), loadArt()]).then(
  () => {
    illustrate(document);
    return import(document.body.dataset.script ?? "./main.js");
  },
  () => {
    document.body.textContent = "Sprouts could not load. Check your connection, and reload the page.";
  },
);
