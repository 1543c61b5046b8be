// React DOM: rendering, effects and controlled fields, against a click's microtasks and timers.
import { createElement as h, useEffect, useLayoutEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

const root = document.body.appendChild(document.createElement('div'));

function App() {
  const [count, setCount] = useState(0);
  const [isOn, setOn] = useState(false);
  console.log('render', count, isOn);
  useLayoutEffect(() => console.log('layout', root.innerHTML));
  useEffect(() => console.log('effect', count), [count]);
  const onClick = () => {
    setCount(count + 1);
    queueMicrotask(() => console.log('microtask'));
    setTimeout(() => console.log('timer'));
  };
  return h('div', { style: { width: 10 + count, color: 'red' } },
    h('button', { id: 'add', onClick }, 'count ', count),
    h('input', { id: 'box', type: 'checkbox', checked: isOn, onChange: (event) => setOn(event.target.checked) }),
    h('input', { id: 'field', value: `x${count}`, onChange() {}, onFocus: () => console.log('focus') }),
    h('ul', null, Array.from({ length: count }, (_, key) => h('li', { key }, key))));
}

createRoot(root).render(h(App));
