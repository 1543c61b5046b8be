// The library's own code counts no steps, so http is charged by the message.

let isWarm = false;

export function spendOnMessage(): void {
  binding('loop').spend(isWarm ? 'httpMessage' : 'httpStart');
  isWarm = true;
}
