// Node 10 cannot revive a timer that was cleared after it fired; later releases wait for it, and call nothing.
let rounds = 0;
const timer = setTimeout(() => console.log('timer'), 1);
process.on('beforeExit', () => {
  console.log('beforeExit');
  if (rounds++ === 0) { clearTimeout(timer); timer.refresh(); }
});
