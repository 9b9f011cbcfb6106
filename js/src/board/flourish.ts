// A win: the cards leap from the foundations and tumble down the felt.
import { element } from "../dom";

const LEAPS_A_PILE = 5;
const LEAP_MS = 1300;
const KEYFRAMES = 12;

export function flourish(board: HTMLElement): void {
  if (!matchMedia("(prefers-reduced-motion: no-preference)").matches) return;
  const layer = board.appendChild(element("div", "dw-flourish"));
  layer.ariaHidden = "true";
  const piles = [...board.querySelectorAll<HTMLElement>("[data-pile^='f']")];
  const leaps = piles.flatMap((pile, index) =>
    Array.from({ length: LEAPS_A_PILE }, (_, round) => {
      const card = pile.lastElementChild;
      const copy = layer.appendChild(element("div", "dw-card"));
      copy.innerHTML = card?.innerHTML ?? "";
      copy.style.fill = card ? getComputedStyle(card).fill : "";
      const across = (Math.random() * board.offsetWidth - pile.offsetLeft) * 0.9;
      const spin = (Math.random() - 0.5) * 400;
      const frames = Array.from({ length: KEYFRAMES + 1 }, (_, frame) => {
        const time = frame / KEYFRAMES;
        const x = pile.offsetLeft + across * time;
        const y = pile.offsetTop + board.offsetHeight * (1.3 * time - 0.2) * time;
        return { transform: `translate(${x}px, ${y}px) rotate(${spin * time}deg)`, opacity: 1 };
      });
      const delay = 170 + round * 150 + (index * 150) / piles.length;
      return copy.animate(frames, { duration: LEAP_MS, delay }).finished;
    }),
  );
  void Promise.allSettled(leaps).then(() => layer.remove());
}
