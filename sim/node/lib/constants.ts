// The old module that holds the constants of os and fs together. OpenSSL's are refused.
import { loadBuiltin } from './internal/modules/builtins';
import os from './internal/os_constants.json';
import { refuse } from './internal/refuse';
import { ownProxy } from './internal/surface';

const files = (loadBuiltin('fs') as { constants: object }).constants;
const ofOpenssl = /^(OPENSSL|SSL|ENGINE|DH|RSA|TLS1|POINT)_|^default(Core)?CipherList$/;

export default ownProxy(Object.freeze({ ...os.dlopen, ...os.errno, ...os.priority, ...os.signals, ...files }), {
  get: (known, name) => (ofOpenssl.test(String(name)) ? refuse(`constants.${String(name)}`) : Reflect.get(known, name)),
});
