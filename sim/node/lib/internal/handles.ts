// The libuv handles that `process.getActiveResourcesInfo` lists.

import { opened } from './stdio';

export interface ListedHandle {
  readonly resourceName: string;
  hasRef(): boolean;
}

/** Each with the number of output streams that were opened before it. */
const handles = new Map<ListedHandle, number>();

export const listHandle = (handle: ListedHandle): void => void handles.set(handle, opened.size);
export const unlistHandle = (handle: ListedHandle): void => void handles.delete(handle);

/** In order of creation. */
export function handleNames(): string[] {
  const names: string[] = [];
  let pipes = 0;
  const addPipes = (total: number) => {
    for (; pipes < total; pipes++) names.push('PipeWrap');
  };
  for (const [handle, pipesBefore] of handles) {
    addPipes(pipesBefore);
    if (handle.hasRef()) names.push(handle.resourceName);
  }
  addPipes(opened.size);
  return names;
}
