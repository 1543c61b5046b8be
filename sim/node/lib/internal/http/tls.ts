// TLS is not modelled. A route in `world.network` answers an https URL in plain HTTP.

import net from '../../net';
import { refuse } from '../refuse';
import type { Options } from './agent';
import type { Wire } from './wire';

/** On the virtual network a host without a route fails as it would offline, before any handshake. */
export function connectInPlaceOfTls(options: Options): Wire {
  const { hasRoute, isVirtual } = binding('sockets');
  const host = `${options.host}`.toLowerCase();
  const refuseTls = () => refuse(`TLS (to ${host}:${options.port}, which has no route in world.network)`);
  if (!options.path && hasRoute(host, Number(options.port))) return net.createConnection(options);
  if (!isVirtual()) refuseTls();
  return net.createConnection(options, refuseTls);
}
