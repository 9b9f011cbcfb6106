// The entry point, which anywidget or loader.ts loads.
import type { AnyModel, AnyWidget } from "@anywidget/types";
import { mount } from "./app";
import { offlineSession, type SavedGame } from "./model/offline";
import { Playback } from "./model/playback";
import type { Traits } from "./model/protocol";
import { Session } from "./model/session";
import { mendIfDeaf } from "./model/slow_start";
import { redrawAfterRestore } from "./reload";
import "./styles/frame.css";
import "./styles/controls.css";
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

/** One board's link with Python, which all its views share. */
export interface Connection {
  /** Returns the function that takes the view down again. */
  mount(host: HTMLElement): () => void;
  close(): void;
}

export function connect(model: Model): Connection {
  const session = new Session(model);
  const playback = new Playback(session);
  model.on("change:view", () => session.receive());
  model.on("change:light_view", () => session.notify());
  model.on("change:solver_progress", () => session.notify());
  session.ask("poll");
  void mendIfDeaf(model).then((wasDeaf) => {
    if (!wasDeaf) return;
    session.ask("history");
    session.flush(); // the answer to the last message may have been dropped
  });
  redrawAfterRestore(model.widget_manager);
  return {
    mount: (host) => mount(host, session, playback),
    close() {
      playback.pause();
      session.close();
    },
  };
}

const widget: AnyWidget<Traits> = () => {
  let connection: Connection | undefined;
  return {
    initialize({ model }) {
      connection = connect(model);
      return () => connection?.close();
    },
    render: ({ model, el }) => (connection ??= connect(model)).mount(el),
  };
};

export default widget;

/** For a game saved as a web page. */
export function showOffline(host: HTMLElement, saved: SavedGame): void {
  const session = offlineSession(saved);
  mount(host, session, new Playback(session));
  host.querySelector<HTMLElement>(".dw-root")?.focus({ preventScroll: true });
}
