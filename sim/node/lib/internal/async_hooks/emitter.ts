import EventEmitter from '../../events';
import { validateString } from '../validate';
import { AsyncResource } from './resource';

type Options = { name?: unknown; triggerAsyncId?: unknown; captureRejections?: boolean };

class EventEmitterReferencingAsyncResource extends AsyncResource {
  readonly #emitter: object;

  constructor(emitter: object, type: unknown, options?: Options) {
    super(type, options);
    this.#emitter = emitter;
  }

  get eventEmitter(): object {
    return this.#emitter;
  }
}

/** Its listeners run in the context in which it was made. */
export class EventEmitterAsyncResource extends EventEmitter {
  readonly #resource: AsyncResource;

  constructor(given?: string | Options) {
    const options = typeof given === 'string' ? { name: given } : given;
    if (new.target === EventEmitterAsyncResource) validateString(options?.name, 'options.name');
    super(options);
    this.#resource = new EventEmitterReferencingAsyncResource(this, options?.name || new.target.name, options);
  }

  override emit(...args: unknown[]): boolean {
    return this.#resource.runInAsyncScope(super.emit, this, ...args) as boolean;
  }

  emitDestroy(): void {
    this.#resource.emitDestroy();
  }

  get asyncId(): unknown {
    return this.#resource.asyncId();
  }

  get triggerAsyncId(): unknown {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource(): AsyncResource {
    return this.#resource;
  }
}
