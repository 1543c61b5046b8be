class Item extends HTMLElement {
  connectedCallback() { console.log('connected', this.id); }
  disconnectedCallback() { console.log('disconnected', this.id, this.isConnected); }
}
customElements.define('x-item', Item);
const [a, b] = ['a', 'b'].map((id) => Object.assign(new Item(), { id }));
document.body.append(a, b);
document.body.append(b, a);
document.body.innerHTML = '<x-item id=c></x-item>';
