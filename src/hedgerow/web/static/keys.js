// Whose a key press is. A control has the keys if the keyboard chose it, or if it takes typing.

const CHOOSERS = "select, button, summary, [type=checkbox], [type=range]";
const TYPED_IN = "input:not([type=checkbox], [type=range]), textarea";

export const isTypedIn = (target) => Boolean(target.closest?.(TYPED_IN));

export function isForAControl(event) {
  const inControl = event.target.closest("input, select, textarea, dialog");
  return Boolean(inControl) || event.ctrlKey || event.metaKey || event.altKey;
}

/**
 * After a pointer has worked a control, `canvas` gets the focus, and so the keys. It does after
 * Enter in a box too, while it `takesKeys()`.
 */
export function returnKeysTo(canvas, takesKeys) {
  let [keyed, pointed] = [null, null];
  const chooserAt = (target) => !target.closest("dialog") && target.closest(CHOOSERS);
  const giveBack = () => canvas.focus({ preventScroll: true });

  addEventListener("pointerdown", () => (keyed = null), true);
  addEventListener("click", ({ detail, target }) => {
    const chooser = chooserAt(document.activeElement);
    pointed = detail && !keyed ? chooser : null;
    // A menu is still open, and Tab should go on from a fold into what it holds.
    if (pointed && !pointed.matches("select, summary") && chooserAt(target)) giveBack();
  });
  addEventListener("change", ({ target }) => {
    const isSpun = target.type === "number" && target.matches("main :focus:hover");
    if ((isSpun || chooserAt(target)) && target !== keyed) giveBack();
  });
  addEventListener(
    "keydown",
    (event) => {
      const isEntered = event.key === "Enter" && !event.isComposing && isTypedIn(event.target);
      if (isEntered && event.target.matches("main input") && takesKeys()) giveBack();
      const isLeftOver = event.target === pointed && /^(Arrow| $|Home|End)/.test(event.key);
      [keyed, pointed] = [event.target, null];
      if (!isLeftOver || !canvas.offsetWidth) return;
      event.preventDefault();
      event.stopPropagation();
      giveBack();
      canvas.dispatchEvent(new KeyboardEvent("keydown", event));
    },
    true,
  );
}
