/** The words of one line mean the same to the tiny model, and nothing like any other line. */
const MEANINGS = [
  "[UNK]",
  "dog puppy hound 狗",
  "bread loaf sourdough 包",
  "boat canoe ship 船",
  "star planet comet 星",
  "care feeding keeping 养",
  "guide primer handbook",
  "rain storm drizzle",
];
const WIDTH = 2 * MEANINGS.length;
const VOCABULARY = ["[CLS]", "[SEP]", ...MEANINGS.flatMap((line) => line.split(" "))];

/** The files of a real BERT model with one layer, which passes its input through. */
export function tinyModelFiles(config = {}) {
  const encode = (value) => new TextEncoder().encode(JSON.stringify(value));
  return {
    "config.json": encode({
      model_type: "bert",
      hidden_act: "gelu",
      hidden_size: WIDTH,
      num_hidden_layers: 1,
      num_attention_heads: 2,
      layer_norm_eps: 1e-12,
      ...config,
    }),
    "tokenizer.json": encode({
      added_tokens: [],
      normalizer: { type: "BertNormalizer", lowercase: true, handle_chinese_chars: true },
      pre_tokenizer: { type: "BertPreTokenizer" },
      post_processor: { type: "BertProcessing", cls: ["[CLS]", 0], sep: ["[SEP]", 1] },
      decoder: null,
      model: {
        type: "WordPiece",
        unk_token: "[UNK]",
        vocab: Object.fromEntries(VOCABULARY.map((word, id) => [word, id])),
      },
    }),
    "model.safetensors": safetensors(weights()),
  };
}

/** Writes the model into a sandbox, and gives its folder. */
export function writeTinyModel(box, folder = "model", config = {}) {
  for (const [name, bytes] of Object.entries(tinyModelFiles(config))) {
    box.write(`${folder}/${name}`, bytes);
  }
  return box.path(folder);
}

function weights() {
  const filled = (value, ...shape) => (
    { shape, values: new Float32Array(shape.reduce((a, b) => a * b)).fill(value) }
  );
  const words = filled(0, VOCABULARY.length, WIDTH);
  VOCABULARY.forEach((word, id) => {
    const meaning = MEANINGS.findIndex((line) => line.split(" ").includes(word));
    if (meaning >= 0) words.values.set([1, -1], id * WIDTH + 2 * meaning);
  });
  const all = {
    "embeddings.word_embeddings.weight": words,
    "embeddings.position_embeddings.weight": filled(0, 128, WIDTH),
    "embeddings.token_type_embeddings.weight": filled(0, 2, WIDTH),
  };
  const inLayer = (...names) => names.map((name) => `encoder.layer.0.${name}`);
  for (const name of ["embeddings", ...inLayer("attention.output", "output")]) {
    all[`${name}.LayerNorm.weight`] = filled(1, WIDTH);
    all[`${name}.LayerNorm.bias`] = filled(0, WIDTH);
  }
  const attention = ["self.query", "self.key", "self.value", "output.dense"]
    .map((part) => `attention.${part}`);
  for (const name of inLayer(...attention, "intermediate.dense", "output.dense")) {
    all[`${name}.weight`] = filled(0, WIDTH, WIDTH);
    all[`${name}.bias`] = filled(0, WIDTH);
  }
  return all;
}

function safetensors(tensors) {
  let end = 0;
  const header = JSON.stringify(Object.fromEntries(
    Object.entries(tensors).map(([name, { shape, values }]) => [
      name,
      { dtype: "F32", shape, data_offsets: [end, end += values.byteLength] },
    ]),
  ));
  return new Uint8Array(Buffer.concat([
    new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer),
    Buffer.from(header),
    ...Object.values(tensors).map(({ values }) => new Uint8Array(values.buffer)),
  ]));
}
