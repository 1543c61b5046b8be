setTimeout(() => {
  const frame = document.createElement('iframe');
  frame.onload = () => console.log('iframe load');
  document.body.append(frame);
  const inner = frame.contentDocument;
  frame.contentWindow.addEventListener('load', () => console.log('erased'));
  inner.open();
  console.log(inner.readyState, inner.childNodes.length);
  inner.write(`<p>x</p><script>
    queueMicrotask(() => console.log('microtask'));
    document.onreadystatechange = () => console.log(document.readyState);
    onload = () => console.log('load');
  <\/script>`);
  inner.close();
  console.log('closed', inner.body.firstChild.outerHTML);
  setTimeout(() => {
    document.write('a<br>');
    document.write('b');
    console.log(document.readyState, document.documentElement.outerHTML);
  });
}, 100);
