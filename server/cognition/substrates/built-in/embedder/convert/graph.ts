import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataType as DataType,
  ModelProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
} from "onnx-buf";
import { quantize } from "../quantize.ts";
import type { Weight } from "./read-weights.ts";

type Values = Float32Array | Int8Array | Uint8Array | BigInt64Array;

const blockSize = 128;
const runtimeDomain = "com.microsoft";
/** ONNX Runtime's own operators, which do in one step what takes many in plain ONNX. */
const fusedOperators = ["MatMulNBits", "MultiHeadAttention", "RotaryEmbedding"];

/** Builds the ONNX graph of an encoder that reads one text at a time. Each method returns the name of its result. */
export class Graph {
  readonly tokens = "input_ids";
  readonly #nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  readonly #constants: MessageInitShape<typeof TensorProtoSchema>[] = [];

  constant(values: Values, shape = [values.length]): string {
    const name = `constant${this.#constants.length}`;
    const rawData = new Uint8Array(values.buffer as ArrayBuffer, values.byteOffset, values.byteLength);
    this.#constants.push({ name, dims: shape.map(BigInt), dataType: dataTypeOf(values), rawData });
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  apply(opType: string, input: string[], attributes: Record<string, number> = {}): string {
    const output = `value${this.#nodes.length}`;
    const attribute = Object.entries(attributes).map(([name, value]) =>
      Number.isInteger(value)
        ? { name, type: AttributeType.INT, i: BigInt(value) }
        : { name, type: AttributeType.FLOAT, f: value },
    );
    const domain = fusedOperators.includes(opType) ? runtimeDomain : "";
    this.#nodes.push({ opType, domain, input, output: [output], attribute });
    return output;
  }

  /** The corner of a table that the text's length covers, along each of these axes. */
  cutToText(table: string, ...axes: number[]): string {
    const length = this.apply("Shape", [this.tokens], { start: 1 });
    const ends = this.apply("Expand", [length, this.integers(axes.length)]);
    return this.apply("Slice", [table, this.integers(...axes.map(() => 0)), ends, this.integers(...axes)]);
  }

  /** Each token's row of a table. */
  lookUp({ shape: [rows = 0, columns = 0], values }: Weight): string {
    const { bytes, scales } = quantize(values, columns);
    const rounded = this.apply("Gather", [this.constant(bytes, [rows, columns]), this.tokens]);
    const scale = this.apply("Gather", [this.constant(scales, [rows, 1]), this.tokens]);
    return this.apply("Mul", [this.apply("Cast", [rounded], { to: DataType.FLOAT }), scale]);
  }

  /** Rounding by blocks keeps the few large activations, which one scale for a whole tensor would drown the rest in. */
  linear(input: string, { shape: [N = 0, K = 0], values }: Weight, bias?: Weight): string {
    const { bytes, scales } = quantize(values, blockSize);
    const unsigned = new Uint8Array(bytes.buffer).map((byte) => byte + 128);
    const product = this.apply(
      "MatMulNBits",
      [input, this.constant(unsigned, [N, K / blockSize, blockSize]), this.constant(scales)],
      { K, N, bits: 8, block_size: blockSize, accuracy_level: 4 },
    );
    return bias ? this.apply("Add", [product, this.constant(bias.values)]) : product;
  }

  normalize(input: string, epsilon: number, ...scaleAndBias: Weight[]): string {
    const constants = scaleAndBias.map(({ values }) => this.constant(values));
    return this.apply("LayerNormalization", [input, ...constants], { epsilon });
  }

  toOnnx(states: string): Uint8Array {
    const output = "last_hidden_state";
    const typed = (name: string, elemType: DataType) => ({
      name,
      type: { value: { case: "tensorType", value: { elemType } } as const },
    });
    const model = create(ModelProtoSchema, {
      irVersion: 10n,
      opsetImport: [{ version: 21n }, { domain: runtimeDomain, version: 1n }],
      graph: {
        name: "encoder",
        node: [...this.#nodes, { opType: "Identity", input: [states], output: [output] }],
        initializer: this.#constants,
        input: [typed(this.tokens, DataType.INT64)],
        output: [typed(output, DataType.FLOAT)],
      },
    });
    return toBinary(ModelProtoSchema, model);
  }
}

function dataTypeOf(values: Values): DataType {
  if (values instanceof Float32Array) return DataType.FLOAT;
  if (values instanceof BigInt64Array) return DataType.INT64;
  return values instanceof Int8Array ? DataType.INT8 : DataType.UINT8;
}
