import { GGMLQuantizationType, GGUFValueType } from "@huggingface/gguf";

export interface Tensor {
  name: string;
  /** Outermost dimension first. */
  shape: number[];
  values: Float32Array;
}

/** A bare number is an unsigned integer. */
export type MetadataValue =
  string | number | boolean | { float: number } | { strings: string[] } | { integers: number[] };

const alignment = 32;
const bytesOf = (view: ArrayBufferView) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
const uint32 = (value: number) => bytesOf(Uint32Array.of(value));
const uint64 = (value: number) => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string) => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const padding = (length: number) => Buffer.alloc((alignment - (length % alignment)) % alignment);

/** The library reads GGUF and rewrites headers, but cannot write a file's tensors. */
export function encodeGguf(metadata: Record<string, MetadataValue>, tensors: Tensor[]): Buffer {
  const entries = Object.entries(metadata);
  const descriptions: Buffer[] = [];
  const data: Buffer[] = [];
  let offset = 0;
  for (const { name, shape, values } of tensors) {
    descriptions.push(text(name), uint32(shape.length), ...shape.toReversed().map(uint64));
    descriptions.push(uint32(GGMLQuantizationType.F32), uint64(offset));
    data.push(bytesOf(values), padding(values.byteLength));
    offset += values.byteLength + padding(values.byteLength).length;
  }
  const header = Buffer.concat([
    Buffer.from("GGUF"),
    uint32(3),
    uint64(tensors.length),
    uint64(entries.length),
    ...entries.flatMap(([key, value]) => [text(key), ...encodeValue(value)]),
    ...descriptions,
  ]);
  return Buffer.concat([header, padding(header.length), ...data]);
}

function encodeValue(value: MetadataValue): Buffer[] {
  if (typeof value === "string") return [uint32(GGUFValueType.STRING), text(value)];
  if (typeof value === "number") return [uint32(GGUFValueType.UINT32), uint32(value)];
  if (typeof value === "boolean") return [uint32(GGUFValueType.BOOL), Buffer.of(Number(value))];
  if ("float" in value) return [uint32(GGUFValueType.FLOAT32), bytesOf(Float32Array.of(value.float))];
  const [type, items] =
    "strings" in value
      ? [GGUFValueType.STRING, value.strings.map(text)]
      : [GGUFValueType.INT32, value.integers.map(uint32)];
  return [uint32(GGUFValueType.ARRAY), uint32(type), uint64(items.length), Buffer.concat(items)];
}
