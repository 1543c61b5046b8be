console.log('slow starts'); await new Promise((done) => setImmediate(done)); console.log('slow ends');
