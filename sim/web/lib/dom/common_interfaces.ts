// Only a snapshot loads this file: restoring an interface is several times quicker than building it.
import { interfaceNamed } from './interfaces';

const common = `HTMLDocument HTMLBodyElement HTMLDivElement HTMLButtonElement Text NodeList HTMLCollection PointerEvent
  MutationObserver MutationRecord`;
for (const name of common.split(/\s+/)) interfaceNamed(name);
