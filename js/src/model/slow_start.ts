// anywidget gives a model two seconds to load. On a page that is busy for longer it drops every
// later message from Python, for good. This mends such a model, through ipywidgets' internals.
import type { AnyModel } from "@anywidget/types";

type Handler = (message: object) => Promise<unknown>;

interface WidgetModel {
  comm?: { on_msg(handler: Handler): void };
  _handle_comm_msg?: Handler;
}

/** ipywidgets ignores a message that has no method. */
const PROBE = { content: { data: {} } };

/** Resolves to whether the model had to be mended. One from another host is left alone. */
export async function mendIfDeaf(standIn: AnyModel): Promise<boolean> {
  const model = behind(standIn);
  if (!model?.comm || !model._handle_comm_msg) return false;
  try {
    await model._handle_comm_msg(PROBE);
    return false;
  } catch {
    const base = Object.getPrototypeOf(Object.getPrototypeOf(model)) as WidgetModel;
    if (base._handle_comm_msg) model.comm.on_msg(base._handle_comm_msg.bind(model));
    return true;
  }
}

/** A change's event holds the model behind anywidget's stand-in. This change is never sent. */
function behind(standIn: AnyModel): WidgetModel | undefined {
  let model: WidgetModel | undefined;
  const take = (real?: unknown) => (model = real as WidgetModel | undefined);
  standIn.on("change:_probe", take);
  standIn.set("_probe", Math.random());
  standIn.off("change:_probe", take);
  return model;
}
