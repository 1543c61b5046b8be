// What a release lacks is undefined.
const timer = setTimeout(() => {}, 1);
console.log(typeof timer.hasRef, typeof queueMicrotask, typeof structuredClone, typeof CustomEvent, typeof globalThis);
console.log(typeof Promise.any, typeof Promise.withResolvers, typeof [].toSorted, typeof Promise.try, typeof new Map().getOrInsert);
try { require('timers/promises'); } catch (error) { console.log(error.code); }
try { setTimeout('code'); } catch (error) { console.log(error.name, error.code); }
