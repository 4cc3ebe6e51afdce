/** A browser may freeze a page for its Back button, in a transaction that other pages wait for. */
export function endWhenLeft(worker: Worker): void {
  addEventListener("pagehide", () => worker.terminate());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
