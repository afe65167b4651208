// Writes the files beside it. See README.md.
import { writeFileSync } from "node:fs";
import { Document, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { draco, meshopt } from "@gltf-transform/functions";
import draco3d from "draco3dgltf";
import { MeshoptEncoder } from "meshoptimizer";

const [ROUND, UP] = [12, 6];

function vases() {
  const document = new Document();
  const buffer = document.createBuffer();
  const list = (type, Kind, numbers) =>
    document.createAccessor().setBuffer(buffer).setType(type).setArray(new Kind(numbers.flat()));
  const grid = (across, up) =>
    Array.from({ length: across * up }, (_, at) => [at % across, Math.floor(at / across)]);
  const places = grid(ROUND + 1, UP + 1).map(([x, y]) => [x / ROUND, y / UP]);
  const each = (type, Kind, make) => list(type, Kind, places.map(([u, v]) => make(u, v)));
  const ring = (u, radius, y) => [radius * Math.sin(6 * u), y, radius * Math.cos(6 * u)];
  const cells = grid(ROUND, UP).map(([x, y]) => y * (ROUND + 1) + x);
  const corners = cells.map((at) => [0, 1, ROUND + 2, 0, ROUND + 2, ROUND + 1].map((it) => at + it));
  const vase = (left) =>
    document
      .createPrimitive()
      .setIndices(list("SCALAR", Uint16Array, corners))
      .setAttribute("POSITION", each("VEC3", Float32Array, (u, v) => {
        const [x, y, z] = ring(u, 0.3 + 0.2 * Math.sin(3 * v), 2 * v);
        return [x + left, y, z];
      }))
      .setAttribute("NORMAL", each("VEC3", Float32Array, (u) => ring(u, 1, 0)))
      .setAttribute("COLOR_0", each("VEC4", Uint8Array, (u, v) => [255 * u, 255 * v, 99, 255]).setNormalized(true))
      .setAttribute("JOINTS_0", each("VEC4", Uint8Array, () => [0, 1, 0, 0]))
      .setAttribute("WEIGHTS_0", each("VEC4", Float32Array, (_, v) => [1 - v, v, 0, 0]));
  const swell = each("VEC3", Float32Array, (u, v) => ring(u, 0.3 * v, 0));
  const target = document.createPrimitiveTarget().setAttribute("POSITION", swell);
  const [root, top] = [document.createNode(), document.createNode()];
  const unit = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const skin = document.createSkin().addJoint(root.addChild(top)).addJoint(top);
  skin.setInverseBindMatrices(list("MAT4", Float32Array, [unit, unit]));
  // Draco takes its sequential method for a primitive with targets, and else Edgebreaker.
  const nodes = [vase(-0.7), vase(0.7).addTarget(target)].map((primitive) =>
    document.createNode().setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin));
  const scene = document.createScene().addChild(root);
  nodes.forEach((node) => scene.addChild(node));
  const clip = document.createAnimation();
  for (const [node, path, type, values] of [
    [top, "rotation", "VEC4", [[0, 0, 0, 1], [0, 0, 0.28, 0.96]]],
    [top, "translation", "VEC3", [[0, 0, 0], [0.25, 0.5, 0]]],
    [nodes[1], "weights", "SCALAR", [0, 1]],
  ]) {
    const sampler = document.createAnimationSampler();
    sampler.setInput(list("SCALAR", Float32Array, [0, 1])).setOutput(list(type, Float32Array, values));
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path);
    clip.addSampler(sampler).addChannel(channel.setSampler(sampler));
  }
  return document;
}

await MeshoptEncoder.ready;
// The same encoder, in version 1 of its format, which only the KHR extension allows.
const later = { ...MeshoptEncoder, encodeGltfBuffer: (...all) => MeshoptEncoder.encodeGltfBuffer(...all.slice(0, 4), 1) };
for (const [name, encoder, ...steps] of [
  ["plain", MeshoptEncoder],
  ["draco", MeshoptEncoder, draco()],
  ["meshopt-ext", MeshoptEncoder, meshopt({ encoder: MeshoptEncoder, level: "high" })],
  ["meshopt-khr", later, meshopt({ encoder: MeshoptEncoder, level: "high" })],
]) {
  const encoders = { "draco3d.encoder": await draco3d.createEncoderModule(), "meshopt.encoder": encoder };
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies(encoders);
  let text = Buffer.from(await io.writeBinary(await vases().transform(...steps))).toString("latin1");
  if (encoder === later) text = text.replaceAll("EXT_meshopt", "KHR_meshopt");
  writeFileSync(`${name}.glb`, text, "latin1");
}
