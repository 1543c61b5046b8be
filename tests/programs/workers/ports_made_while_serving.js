// A port that is made while another is served comes straight after it, however often that happens.
const channels = [];

function open() {
  const { port1, port2 } = new MessageChannel();
  const index = channels.push({ port1, port2 }) - 1;
  port1.on('message', (grows) => (grows ? grow() : console.log(index)));
}

function grow() {
  open();
  open();
  if (channels.length < 200) return setImmediate(() => channels[channels.length % 3 ? 0 : channels.length - 2].port2.postMessage(true));
  setImmediate(() => {
    for (const { port2 } of channels) port2.postMessage(false);
    setImmediate(() => setImmediate(() => channels.forEach(({ port1 }) => port1.close())));
  });
}

grow();
