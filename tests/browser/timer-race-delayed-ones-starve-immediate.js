// Overdue timers pass a waiting immediate task only a few times in a row.
const block = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
setTimeout(() => {
  for (let n = 1; n <= 7; n++) setTimeout(() => console.log('delayed', n), 2);
  setTimeout(() => setTimeout(() => console.log('immediate')));
  block(20);
}, 80);
