import { join } from "node:path";
import "./no_location.ts";
import { Tokenizer } from "@huggingface/tokenizers";
import wasm from "onnxruntime-web/ort-wasm-simd-threaded.wasm" with { type: "bytes" };
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { validate } from "../../../base/schema.ts";
import { bertGraph, bertSchema } from "./bert.ts";
import { Safetensors } from "./safetensors.ts";

/** The default model was trained on texts of this length, and the time grows with every token. */
const MOST_TOKENS = 128;

Object.assign(env.wasm, { wasmBinary: wasm, numThreads: 1 });

/** Turns a text into the vector that sentence-transformers gives for it. */
export class Encoder {
  static async load(folder: string): Promise<Encoder> {
    const json = (name: string): object => JSON.parse(Deno.readTextFileSync(join(folder, name)));
    const config = validate(bertSchema, json("config.json"), "config.json is not a BERT model's");
    const weights = new Safetensors(join(folder, "model.safetensors"));
    const session = await InferenceSession.create(bertGraph(config, weights));
    return new Encoder(new Tokenizer(json("tokenizer.json"), {}), weights, session);
  }

  readonly #places: Float32Array;

  private constructor(
    private readonly tokenizer: Tokenizer,
    private readonly weights: Safetensors,
    private readonly session: InferenceSession,
  ) {
    const type = weights.row("embeddings.token_type_embeddings.weight", 0);
    this.#places = weights.whole("embeddings.position_embeddings.weight").values
      .map((value, at) => value + type[at % type.length]!);
  }

  /** One text at a time: in a batch, the rounding of each would depend on the others. */
  async encode(text: string): Promise<Float32Array> {
    const { ids } = this.tokenizer.encode(text);
    // The last token marks the end, and stays.
    ids.splice(MOST_TOKENS - 1, ids.length - MOST_TOKENS);
    const rows = ids.map((id) => this.weights.row("embeddings.word_embeddings.weight", id));
    const width = rows[0]!.length;
    const sums = this.#places.slice(0, ids.length * width)
      .map((place, at) => place + rows[Math.floor(at / width)]![at % width]!);
    const outputs = await this.session.run({ input: new Tensor(sums, [1, ids.length, width]) });
    return Object.values(outputs)[0]!.data as Float32Array;
  }
}
