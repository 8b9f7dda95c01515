import protobuf from "protobufjs";

/** The part of onnx.proto that we write. */
const { root } = protobuf.parse(`
  syntax = "proto2";
  message Model { optional int32 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
  message Opset { optional string domain = 1; optional int32 version = 2; }
  message Graph {
    repeated Node nodes = 1; repeated Tensor constants = 5;
    repeated Value inputs = 11; repeated Value outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute {
    optional string name = 1; optional float float = 2; optional int32 int = 3;
    repeated int32 ints = 8; optional int32 type = 20;
  }
  message Tensor {
    repeated int32 shape = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9;
  }
  message Value { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; }
`);

const ELEMENT = { float: 1, int8: 3 };
const ATTRIBUTE = { float: 1, int: 2, ints: 7 };
const OPSETS = [{ domain: "", version: 17 }, { domain: "com.microsoft", version: 1 }];

/** Writes an ONNX model with one input and one output. Each step gives the name of its result. */
export class Graph {
  readonly input = "input";
  readonly #nodes: object[] = [];
  readonly #constants: object[] = [];

  constant(values: Float32Array | Int8Array, shape = [values.length]): string {
    const name = `constant${this.#constants.length}`;
    const type = values instanceof Int8Array ? ELEMENT.int8 : ELEMENT.float;
    this.#constants.push({ name, shape, type, data: new Uint8Array(values.buffer) });
    return name;
  }

  /** `step` is an operator's name, after its domain if it has one. An omitted input is "". */
  apply(step: string, inputs: string[], settings: Record<string, number | number[]> = {}): string {
    const output = `value${this.#nodes.length}`;
    const [operator, domain] = step.split(":").reverse();
    const attributes = Object.entries(settings).map(([name, value]) => {
      const kind = Array.isArray(value) ? "ints" : Number.isInteger(value) ? "int" : "float";
      return { name, [kind]: value, type: ATTRIBUTE[kind] };
    });
    this.#nodes.push({ operator, domain, inputs, outputs: [output], attributes });
    return output;
  }

  encode(output: string): Uint8Array {
    const floats = (
      name: string,
    ): object[] => [{ name, type: { tensor: { element: ELEMENT.float } } }];
    const graph = {
      nodes: this.#nodes,
      constants: this.#constants,
      inputs: floats(this.input),
      outputs: floats(output),
    };
    return root.lookupType("Model").encode({ irVersion: 8, opsets: OPSETS, graph }).finish();
  }
}
