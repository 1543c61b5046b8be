import { word } from './_worker_word.js';

postMessage(`${word} ${import.meta.url.split('/').pop()}`);
import('./_worker_word.js').then((again) => postMessage(`again ${again.word}`));
