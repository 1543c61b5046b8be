// A window as its page uses it. One DOM serves all windows, but each runs scripts and tasks through its own library.
import type { TreeNode } from '../dom/tree';
import type { WindowRecord } from '../internal/agent';
import { checkpoint } from '../internal/callbacks';
import { invalidate, noteChange } from '../internal/tasks';
import type { Page } from './page';

export class Frame {
  declare page: Page;
  /** The frames of its iframes, oldest first. */
  readonly children: Frame[] = [];
  readonly checkpoint = checkpoint;
  readonly invalidate = invalidate;
  readonly noteChange = noteChange;

  constructor(
    readonly record: WindowRecord,
    readonly owner?: { frame: Frame; element: TreeNode },
  ) {}

  get window(): object {
    return this.record.global;
  }

  get top(): Frame {
    return this.owner?.frame.top ?? this;
  }

  get tasks() {
    return this.record.load<typeof import('../internal/tasks')>('internal/tasks');
  }

  get scripts() {
    return this.record.load<typeof import('../internal/scripts')>('internal/scripts');
  }

  get modules() {
    return this.record.load<typeof import('../internal/modules')>('internal/modules');
  }

  get importMap() {
    return this.record.load<typeof import('../internal/import_map')>('internal/import_map');
  }

  /** Gives a function that tells whether that much time has passed. See `BrowserLoop::must_yield`. */
  startBudget(ms: number): (isHarmless: boolean) => boolean {
    const deadline = binding('page').setDeadline(ms);
    return (isHarmless) => binding('page').mustYield(deadline, isHarmless);
  }
}
