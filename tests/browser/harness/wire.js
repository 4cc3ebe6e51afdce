// Lets a test slow down or hold back the messages between page and kernel, in their order.
(() => {
  const queue = [];
  let timer;
  const wire = {
    delay: 0,
    held: false,
    lose: () => queue.splice(0).length,
    flush() {
      clearTimeout(timer);
      while (queue.length && !wire.held) {
        const wait = queue[0].since + wire.delay / 2 - performance.now();
        if (wait > 0) {
          timer = setTimeout(wire.flush, wait);
          return;
        }
        queue.shift().deliver();
      }
    },
  };
  const post = (deliver) => {
    queue.push({ since: performance.now(), deliver });
    wire.flush();
  };

  window.wire = wire;
  window.WebSocket = class extends WebSocket {
    send(data) {
      post(() => super.send(data));
    }
    set onmessage(listener) {
      super.onmessage = listener && ((event) => post(() => listener.call(this, event)));
    }
  };
})();
