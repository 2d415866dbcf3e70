// Until the page's modules and options have loaded, it shows only its name.

import("./main.js").catch((error) => {
  document.getElementById("failure").hidden = false;
  console.error(error);
});
