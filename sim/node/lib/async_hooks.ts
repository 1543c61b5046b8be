import { AsyncResource } from './internal/async_hooks/resource';
import { AsyncLocalStorage } from './internal/async_hooks/storage';

export default { AsyncLocalStorage, AsyncResource };
