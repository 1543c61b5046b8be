// The page's first frame ends an idle period, so a nested callback does not wait out its 50 ms.
requestIdleCallback(() => requestIdleCallback(() => console.log('nested idle')));
setTimeout(() => console.log('timer'), 45);
