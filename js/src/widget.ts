// The entry point that anywidget loads.
import type { AnyModel, AnyWidget } from "@anywidget/types";
import { mount } from "./app";
import type { Traits } from "./protocol";
import { Session } from "./session";
import "./styles/frame.css";
import "./styles/board.css";
import "./styles/history.css";

type Model = AnyModel<Traits>;

const widget: AnyWidget<Traits> = () => {
  let session: Session | undefined;

  function connect(model: Model): Session {
    const made = new Session(model);
    model.on("change:view", () => made.receive());
    return made;
  }

  return {
    initialize({ model }) {
      session = connect(model);
      return () => session?.close();
    },
    render: ({ model, el }) => mount(el, (session ??= connect(model))),
  };
};

export default widget;
