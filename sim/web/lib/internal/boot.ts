// Turns a bare V8 context into a window, or a worker's global.
import { agent, isWorker, thisWindow } from './agent';
import { reportException } from './callbacks';
import { installGlobals, refuseTheRest } from './globals';
import { protectLibrary } from './intrinsics';
import { adaptLanguage, withLateGlobals } from './language';

const rejections = () => require<typeof import('./rejections')>('./rejections');
const modules = () => (agent.entry ?? thisWindow).load<typeof import('./modules')>('internal/modules');

if (thisWindow.number === 0) {
  binding('realm').setHooks({
    runMain: () =>
      isWorker
        ? require<typeof import('../workers/scope')>('../workers/scope').runWorker()
        : require<typeof import('./entry')>('./entry').runMain(),
    runCallback: (slot) => agent.slots.get(slot).run(),
    deliverInput: (selector, gesture) => require<typeof import('./input')>('./input').deliverInput(selector, gesture),
    formatStack: (error, sites) => require<typeof import('./stack')>('./stack').formatStack(error, sites),
    trackRejection: (event, promise, value) => rejections().trackRejection(event, promise, value),
    reportRejections: () => rejections().notifyAboutRejectedPromises(),
    handleUncaught: (error) => reportException(error),
    importDynamically: (referrer, specifier, attributes) =>
      modules().importDynamically(referrer, specifier, attributes),
  });
}

withLateGlobals(() => {
  installGlobals();
  adaptLanguage();
  // One sequence for the whole page. Seeded afresh, each window would draw the same numbers.
  if (thisWindow.number === 0) agent.random = Math.random;
  else Math.random = agent.random;
  refuseTheRest();
});
protectLibrary();
