// The globals that Node takes from undici. The first use of any of them loads all of it, which takes a while.

export { FormData } from '../fetch/form_data';
export { Headers } from '../fetch/headers';
export { Request } from '../fetch/request';
export { Response } from '../fetch/response';

binding('loop').spend('fetchLoad');
