// Named imports of util, and how a module namespace prints.
import { format, inspect, promisify, types } from 'node:util';
import { isPromise } from 'node:util/types';
import * as self from './namespace.mjs';

console.log(self, types.isModuleNamespaceObject(self), isPromise(promisify(() => {})()));
export const late = 1;
export default function main() {}
console.log(format('%O', self), inspect([self], { depth: 0 }));
