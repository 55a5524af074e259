// The peer of ./bench movers: node colyseus.mjs TAPE COUNT.
// It answers "play SENDS" with the CPU time and the bytes of so many sends, and "check" with its count of faults.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Decoder, Encoder, schema, t } from "@colyseus/schema";

const FIELDS = ["x", "y", "z", "qx", "qy", "qz", "qw"];

// One flat class is Colyseus's quickest form: nested ones would each track their changes.
const Body = schema(Object.fromEntries(FIELDS.map((name) => [name, t.float32()])), "Body");
const State = schema({ bodies: t.array(Body) }, "State");

const tape = new Float32Array(Uint8Array.from(readFileSync(process.argv[2])).buffer);
const bodies = Array.from({ length: Number(process.argv[3]) }, () => new Body());
const state = new State();
state.bodies.push(...bodies);
Encoder.BUFFER_SIZE = 256 * 1024;
const encoder = new Encoder(state);
let at = 0;

// A game assigns at every tick. Assigning once for a send, and a rotation only when it turns, is the least that it could do.
function send() {
  at %= tape.length;
  const before = bodies.length * FIELDS.length;
  for (const body of bodies) {
    body.x = tape[at];
    body.y = tape[at + 1];
    body.z = tape[at + 2];
    if (at < before || tape[at + 6] !== tape[at + 6 - before]) {
      body.qx = tape[at + 3];
      body.qy = tape[at + 4];
      body.qz = tape[at + 5];
      body.qw = tape[at + 6];
    }
    at += FIELDS.length;
  }
  const patch = encoder.encode();
  encoder.discardChanges();
  return patch;
}

// Shows that the patches do carry the floats.
function countFaults() {
  const decoder = new Decoder(new State());
  decoder.decode(encoder.encodeAll());
  decoder.decode(send());
  const first = at - bodies.length * FIELDS.length;
  const differs = (_, i) =>
    FIELDS.some((name, k) => decoder.state.bodies[i][name] !== tape[first + i * FIELDS.length + k]);
  return bodies.filter(differs).length;
}

function play(sends) {
  let bytes = 0;
  const start = process.cpuUsage();
  for (let i = 0; i < sends; i++) {
    bytes += send().length;
  }
  const { user, system } = process.cpuUsage(start);
  return `nanos=${(user + system) * 1000} bytes=${bytes}`;
}

for await (const line of createInterface({ input: process.stdin })) {
  const [verb, sends] = line.split(" ");
  if (verb !== "play" && verb !== "check") {
    throw new Error(`This node does not know the order ${line}`);
  }
  console.log(`ok ${verb === "play" ? play(Number(sends)) : `faults=${countFaults()}`}`);
}
