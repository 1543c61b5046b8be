// import() of a file settles after the zero timers; a missing file rejects.
setTimeout(async () => {
  setTimeout(() => console.log('timer'));
  const { value } = await import('./_imported.js');
  console.log('imported', value);
  queueMicrotask(() => console.log('microtask'));
  console.log('again', (await import('./_imported.js')).value);
  await import('bare').catch((error) => console.log(error.message));
  await import('./_missing.js').catch((error) => console.log(error.name));
}, 50);
