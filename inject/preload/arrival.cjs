// Where a window's first document waits for capture to begin: see supervisor/taps/app.opening.cjs.
// Nothing else can hear this event.

(() => {
  const target = new EventTarget();
  target.addEventListener("electroscope:arrival", () => {});
  target.dispatchEvent(new Event("electroscope:arrival"));
})();
