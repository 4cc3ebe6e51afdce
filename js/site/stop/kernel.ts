/** The kernel's half of Stop, which raises KeyboardInterrupt in the cell, as on the desktop. */

import type { PyodideAPI } from "pyodide";
import { channel, type Running } from "./channel.ts";

const LOOK_EVERY = 200; // milliseconds
const SIGINT = 2;

// An exception outside the cell would hang the kernel, so Stop stays pressed until it finds one.
const HANDLER = `
import asyncio, signal, sys, time, traceback
from IPython import InteractiveShell

RUNS_CELL = InteractiveShell.run_code.__code__
PYODIDES_OWN = "_sleep", "__subclasscheck__"  # there it would turn into a ConversionError

def waits_in_cell(coroutine):
    code = getattr(coroutine, "cr_code", None)
    return code is RUNS_CELL or (code and waits_in_cell(coroutine.cr_await))

def stop(*_):
    stack = [frame.f_code for frame, _ in traceback.walk_stack(sys._getframe())]
    if any(code.co_name in PYODIDES_OWN for code in stack):
        return
    if RUNS_CELL in stack:
        release()
        raise KeyboardInterrupt
    for task in asyncio.all_tasks():
        if waits_in_cell(task.get_coro()):
            release()
            task.cancel()

def sleep(seconds, /, whole=time.sleep):
    until = time.monotonic() + seconds
    while True:
        whole(max(0, min(until - time.monotonic(), 0.1)))
        if is_pressed():
            stop()
        if time.monotonic() >= until:
            return

kernel = InteractiveShell.instance().kernel

async def run(code, whole=kernel.run):
    begin()
    try:
        return await whole(code)
    finally:
        end()

signal.signal(signal.SIGINT, stop)
time.sleep, kernel.run = sleep, run
stop
`;

/** What we use of the class that jupyterlite-pyodide-kernel runs in its worker. */
interface Kernel {
  initGlobals(options: { kernelId: string }): Promise<void>;
}

export function allowStop(kernel: Kernel, pyodide: PyodideAPI): void {
  const { initGlobals } = kernel;
  let running: Running | null = null;
  let whileWaiting: number | undefined;
  let pressed = false;
  let nextLook = 0;

  function release(): void {
    pressed = false;
    if (!running) return;
    URL.revokeObjectURL(running.address);
    running.address = URL.createObjectURL(new Blob());
    channel.postMessage(running);
  }

  function isTimeToStop(): boolean {
    if (!running || Date.now() < nextLook) return false;
    pressed ||= isRevoked(running.address);
    nextLook = Date.now() + LOOK_EVERY;
    return pressed;
  }

  // Python reads the first number of this "buffer" all the time, and then clears it.
  const signals = {
    get 0() {
      return isTimeToStop() ? SIGINT : 0;
    },
    set 0(_) {},
  };

  function end(): void {
    clearInterval(whileWaiting);
    if (running) URL.revokeObjectURL(running.address);
    running = null;
    release();
  }

  kernel.initGlobals = async function (options) {
    function begin(): void {
      running = { kernel: options.kernelId, address: "" };
      release();
      whileWaiting = setInterval(() => isTimeToStop() && stop(), LOOK_EVERY);
    }

    await initGlobals.call(this, options);
    const globals = pyodide.toPy({ begin, end, release, is_pressed: () => pressed });
    const stop: () => void = pyodide.runPython(HANDLER, { globals, filename: "<stop>" });
    pyodide.setInterruptBuffer(signals as unknown as Int32Array);
  };
}

function isRevoked(address: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}
