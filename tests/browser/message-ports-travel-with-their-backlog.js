// A transferred port brings its waiting messages, and a handler's own posts wait for its end.
setTimeout(() => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(1);
  onmessage = ({ data, ports, source, origin }) => {
    console.log('window', data.port === ports[0], source === window, origin === self.origin);
    ports[0].onmessage = (event) => {
      console.log('port', event.data);
      if (event.data === 3) return;
      port1.postMessage(event.data + 1);
      setTimeout(() => console.log('timer', event.data));
    };
  };
  postMessage({ port: port2 }, '*', [port2]);
  postMessage('never', 'https://example.com');
  for (const bad of [() => {}, port1, new URL('http://a/')]) {
    try { structuredClone(bad); } catch (error) { console.log(error.name, error.message); }
  }
}, 50);
