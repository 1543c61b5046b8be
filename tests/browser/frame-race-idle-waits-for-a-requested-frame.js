// On a quiet page, a frame that is asked for usually comes before the idle period that is asked for with it.
setTimeout(() => {
  requestIdleCallback(() => console.log('idle'));
  requestAnimationFrame(() => console.log('frame'));
}, 300);
