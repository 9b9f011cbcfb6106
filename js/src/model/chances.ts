// Chances in words.
import type { AnalysisView, Chance } from "./protocol";

/** Only a certainty reads as 0 or 100. */
function percent(share: number): number {
  return share > 0 && share < 1 ? Math.min(Math.max(Math.round(100 * share), 1), 99) : 100 * share;
}

export function accuracyWords(accuracy: number | null): string {
  return accuracy === null ? "" : `Accuracy ${percent(accuracy)} %`;
}

export function figure([value, low, high]: Chance): string {
  return high - low === 1 ? "?" : `${percent(value)} %`;
}

/** Rounded outward, so as never to claim more. Empty for a chance that is exact, or unknown. */
export function interval([, low, high]: Chance): string {
  if (low === high || high - low === 1) return "";
  return `${Math.floor(100 * low)} to ${Math.ceil(100 * high)} %`;
}

/** Each move's rank, with "=" where another move shares it. */
export function rankLabels({ moves }: AnalysisView): string[] {
  const isShared = (rank: number) => moves.filter((each) => each.rank === rank).length > 1;
  return moves.map(({ rank }) => `${isShared(rank) ? "=" : ""}${rank}`);
}
