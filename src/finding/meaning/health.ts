import { UserError } from "../../base/errors.ts";
import type { Context } from "../../settings/context.ts";
import { examineStore, type StoreHealth } from "../../settings/health.ts";
import { isSetUp, outOfOrder } from "./ask.ts";
import { assertUnchanged } from "./model_folder.ts";
import { storePath, VectorStore } from "./store.ts";

/** Says nothing to someone who has never run `embed`. */
export function checkHealth(context: Context): StoreHealth[] {
  if (!isSetUp(context)) return [];
  return [examineStore("vectors", storePath(context), () => {
    try {
      using store = new VectorStore(storePath(context));
      store.assertUndamaged();
      const { model } = store;
      if (!model) throw new Error("No model is chosen");
      assertUnchanged(model);
      return `of the model in ${model.folder}`;
    } catch (error) {
      throw new UserError(outOfOrder(error));
    }
  })];
}
