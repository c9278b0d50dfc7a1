// The page's script. The rest needs the words as it loads, and WebKit mishandles top-level await.

import { loadWords } from "./words.js";

loadWords().then(
  () => import("./main.js"),
  () => {
    document.body.textContent = "Sprouts could not load. Check your connection, and reload the page.";
  },
);
