// A module's throw travels through the loader's promises, and how many depends on the release.
let ruler = Promise.resolve();
for (let i = 1; i <= 9; i++) ruler = ruler.then(() => console.log('turn', i));
throw new Error('boom');
