// https://xhr.spec.whatwg.org/#xmlhttprequesteventtarget
import { defineHandlers } from '../dom/event_handlers';
import { dispatchTrusted, EventTarget } from '../dom/event_target';
import { exposeInterface } from '../dom/idl';
import { requireInternal } from '../internal/checks';
import { ProgressEvent } from '../internal/events';

export const progressTypes = ['loadstart', 'progress', 'abort', 'error', 'load', 'loadend'];

export function fireProgress(target: object, type: string, loaded = 0, total = 0): void {
  dispatchTrusted(target, new ProgressEvent(type, { loaded, total, lengthComputable: total > 0 }));
}

export class XMLHttpRequestEventTarget extends EventTarget {
  constructor(key?: unknown) {
    super();
    requireInternal(key, new.target.name);
  }
}
exposeInterface(XMLHttpRequestEventTarget);
defineHandlers(XMLHttpRequestEventTarget.prototype, [...progressTypes, 'timeout']);

export class XMLHttpRequestUpload extends XMLHttpRequestEventTarget {}
exposeInterface(XMLHttpRequestUpload);
