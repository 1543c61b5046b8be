// Node 18 and 20 read an imported file on the thread pool; later releases need only microtasks.
setImmediate(() => console.log('immediate'));
import('./_module.mjs').then(() => console.log('imported'));
