importScripts('_worker_library.js');
postMessage(`${self.name} ${location.pathname} ${twice(21)}`);
fetch('/a')
  .then((response) => response.text())
  .then((text) => postMessage(`fetched ${text}`));
