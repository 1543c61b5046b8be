import path from 'node:path';
import { fileURLToPath, pathToFileURL, URL as ImportedURL } from 'node:url';
import generate from '../_generate.js';

const { textOf, attempt, attemptEach } = generate;

const file = fileURLToPath(import.meta.url);
console.log(path.basename(file), pathToFileURL(file).href === import.meta.url, ImportedURL === URL);
console.log(path.relative(path.dirname(file), fileURLToPath(new URL('../a b.txt', import.meta.url))));

for (let round = 0; round < 300; round++) {
  const tail = textOf(5, ['/', '/', 'a', '.', '..', ' ', '%20', '%2F', '?', '#', '~', '[', '|', '\\', '\n', 'é']);
  attempt(JSON.stringify(tail), () => pathToFileURL(`/${tail}`).href);
  attempt(JSON.stringify(tail), () => JSON.stringify(fileURLToPath(`file:///${tail}`)));
}

attemptEach(
  () => fileURLToPath('file://localhost/a'),
  () => fileURLToPath('file://host/a'),
  () => fileURLToPath('https://host/a'),
  () => fileURLToPath('/a'),
  () => fileURLToPath(1),
  () => pathToFileURL(1),
);
