// The entry point that anywidget loads.
import type { AnyModel, AnyWidget } from "@anywidget/types";
import { mount } from "./app";
import { offlineSession } from "./model/offline";
import { Playback } from "./model/playback";
import type { Traits } from "./model/protocol";
import { Session } from "./model/session";
import { mendIfDeaf } from "./model/slow_start";
import "./styles/frame.css";
import "./styles/board.css";
import "./styles/history.css";
import "./styles/review.css";
import "./styles/lesson.css";
import "./styles/study.css";
import "./styles/analysis.css";
import "./styles/trace.css";
import "./styles/lab.css";
import "./styles/extras.css";

type Model = AnyModel<Traits>;

function connect(model: Model): [Session, Playback] {
  const session = new Session(model);
  model.on("change:view", () => session.receive());
  model.on("change:light_view", () => session.notify());
  model.on("change:solver_progress", () => session.notify());
  session.ask("poll");
  void mendIfDeaf(model).then((wasDeaf) => {
    if (!wasDeaf) return;
    session.ask("history");
    session.flush(); // the answer to the last message may have been dropped
  });
  return [session, new Playback(session)];
}

const widget: AnyWidget<Traits> = () => {
  let shared: [Session, Playback] | undefined;
  return {
    initialize({ model }) {
      const [session, playback] = (shared = connect(model));
      return () => {
        playback.pause();
        session.close();
      };
    },
    render: ({ model, el }) => mount(el, ...(shared ??= connect(model))),
  };
};

export default widget;

/** For a game saved as a web page. */
export function showOffline(host: HTMLElement, saved: Pick<Traits, "view" | "rulebook">): void {
  const session = offlineSession(saved);
  mount(host, session, new Playback(session));
  host.querySelector<HTMLElement>(".dw-root")?.focus({ preventScroll: true });
}
