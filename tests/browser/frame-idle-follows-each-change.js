// A change to the page brings a frame, and each frame a new idle period, with no animation callback in sight.
setTimeout(() => {
  let left = 5;
  requestIdleCallback(function chunk() {
    document.body.append('row');
    if (--left > 0) requestIdleCallback(chunk);
    else console.log('all rows added');
  });
  setTimeout(() => console.log('timer'), 150);
}, 300);
