/**
 * BERT's layers as an ONNX graph. It is built from the publisher's own weights, which are the file
 * that every such model has and that its reference implementation reads.
 */
import * as z from "zod";
import { inEightBits } from "../vectors.ts";
import { Graph } from "./graph.ts";
import type { Safetensors, Weights } from "./safetensors.ts";

export const bertSchema = z.object({
  model_type: z.literal("bert"),
  hidden_act: z.literal("gelu"),
  position_embedding_type: z.literal("absolute").optional(),
  hidden_size: z.int().multipleOf(4),
  num_hidden_layers: z.int().positive(),
  num_attention_heads: z.int().positive(),
  layer_norm_eps: z.number().positive(),
});

/** From the sums of a text's token, position and type vectors to the mean of its last layer. */
export function bertGraph(config: z.output<typeof bertSchema>, file: Safetensors): Uint8Array {
  const graph = new Graph();
  const stored = (name: string): string => graph.constant(file.whole(name).values);
  const dense = (input: string, name: string): string =>
    multiply(graph, input, file.whole(`${name}.weight`), stored(`${name}.bias`));
  const normalize = (input: string, name: string): string =>
    graph.apply(
      "LayerNormalization",
      [input, stored(`${name}.LayerNorm.weight`), stored(`${name}.LayerNorm.bias`)],
      { epsilon: config.layer_norm_eps },
    );
  const addTo = (state: string, change: string, name: string): string =>
    normalize(graph.apply("Add", [state, dense(change, `${name}.dense`)]), name);

  let state = normalize(graph.input, "embeddings");
  for (let number = 0; number < config.num_hidden_layers; number++) {
    const layer = `encoder.layer.${number}`;
    const attended = graph.apply(
      "com.microsoft:MultiHeadAttention",
      ["query", "key", "value"].map((part) => dense(state, `${layer}.attention.self.${part}`)),
      { num_heads: config.num_attention_heads },
    );
    state = addTo(state, attended, `${layer}.attention.output`);
    const wide = graph.apply("com.microsoft:Gelu", [dense(state, `${layer}.intermediate.dense`)]);
    state = addTo(state, wide, `${layer}.output`);
  }
  return graph.encode(graph.apply("ReduceMean", [state], { axes: [1] }));
}

/** A linear layer with its weights rounded to eight bits, which runs 1.6 times as fast. */
function multiply(graph: Graph, input: string, { shape, values }: Weights, bias: string): string {
  const [outputs, inputs] = shape as [number, number];
  const transposed = new Int8Array(values.length);
  const scales = Float32Array.from({ length: outputs }, (_, output) => {
    const { bytes, scale } = inEightBits(values.subarray(output * inputs, (output + 1) * inputs));
    for (let at = 0; at < inputs; at++) transposed[at * outputs + output] = bytes[at]!;
    return scale;
  });
  return graph.apply("com.microsoft:DynamicQuantizeMatMul", [
    input,
    graph.constant(transposed, [inputs, outputs]),
    graph.constant(scales),
    "",
    bias,
  ]);
}
