import { Socket } from '../../net';
import { currentContext } from '../async_context';
import type { Wire } from './wire';

/** From now on, what arrives on the connection is handled in the async context of this moment. */
export function claimContext(wire: Wire | undefined): void {
  if (wire instanceof Socket && wire._handle) wire._handle.context = currentContext();
}
