// What each board carries in place of the front end, which one hidden widget holds for the page.
import type { AnyModel, AnyWidget } from "@anywidget/types";
import type { Traits } from "./model/protocol";
import type * as FrontEnd from "./widget";

type Model = AnyModel<Traits & { front_end: string }>;
type Carrier = AnyModel & { loaded?: Promise<typeof FrontEnd> };

async function connect(model: Model): Promise<FrontEnd.Connection | undefined> {
  let carrier: Carrier;
  try {
    carrier = await model.widget_manager.get_model(
      model.get("front_end").replace("IPY_MODEL_", ""),
    );
  } catch {
    // This page never got the carrier. Python answers by putting the front end in this code's place.
    model.send({ wants: "front end" });
    return undefined;
  }
  carrier.loaded ??= load(carrier.get("code") as string);
  return (await carrier.loaded).connect(model);
}

function load(code: string): Promise<typeof FrontEnd> {
  const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return import(address) as Promise<typeof FrontEnd>;
}

const widget: AnyWidget<Traits & { front_end: string }> = () => {
  let connecting: ReturnType<typeof connect> | undefined;
  return {
    // It must not wait, since anywidget gives it two seconds.
    initialize({ model }) {
      connecting = connect(model);
      return async () => (await connecting)?.close();
    },
    render: async ({ el }) => (await connecting)?.mount(el),
  };
};

export default widget;
