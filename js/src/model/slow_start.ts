// anywidget gives a model two seconds to load. On a page that is busy for longer it drops every
// later message from Python, for good. This mends such a model, through ipywidgets' internals.

type Handler = (message: object) => Promise<unknown>;

interface WidgetModel {
  comm?: { on_msg(handler: Handler): void };
  _handle_comm_msg?: Handler;
}

/** ipywidgets ignores a message that has no method. */
const PROBE = { content: { data: {} } };

/** Resolves to whether the model had to be mended. One from another host is left alone. */
export async function mendIfDeaf(candidate: unknown): Promise<boolean> {
  const model = candidate as WidgetModel | undefined;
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
