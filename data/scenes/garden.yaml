about: Trees, vines, flowers and a pond's life grow from a handful of seeds.
size: [240, 135]
ticks: 1500

materials:
  moon: {phase: solid, colors: ["#98a4c0", "#a0acc6"], glow: 0.45}
  old_brick: {inherits: wall, colors: ["#6c5048", "#7c5c50"]}

draw:
  - {material: moon, circle: [138, 22, 7]}
  - {material: grass, line: [0, 112, 90, 117], thickness: 37}
  - {material: grass, line: [90, 117, 240, 116], thickness: 37}
  - {material: soil, line: [0, 115, 90, 120], thickness: 37}
  - {material: soil, line: [90, 120, 240, 119], thickness: 37}
  - {material: bedrock, rect: [0, 131, 240, 4]}

  # The pond, with kelp and coral on its bed.
  - {material: stone, line: [120, 103, 144, 103], thickness: 55}
  - {material: water, line: [120, 103, 144, 103], thickness: 49}
  - {material: air, rect: [90, 70, 84, 28]}
  - {material: air, rect: [96, 98, 73, 2]}
  - {material: kelp, line: [116, 127, 130, 127], density: 0.45}
  - {material: coral, rect: [143, 126, 1, 2]}
  - {material: fish, rect: [108, 104, 50, 10], density: 0.025}

  # An arch for the vines, and a bed of sand for the cactus.
  - {material: old_brick, rect: [196, 48, 4, 54]}
  - {material: old_brick, rect: [234, 48, 4, 54]}
  - {material: old_brick, rect: [193, 44, 47, 4]}
  - {material: vine, rect: [201, 48, 32, 1], density: 0.3}
  - {material: sand, rect: [174, 98, 22, 4]}
  - {material: cactus, rect: [179, 97, 1, 1]}
  - {material: cactus, rect: [189, 97, 1, 1]}

  - {material: acorn, rect: [24, 80, 1, 1]}
  - {material: acorn, rect: [68, 80, 1, 1]}
  - {material: seed, rect: [36, 84, 22, 2], density: 0.2}
  - {material: seed, rect: [76, 88, 14, 2], density: 0.25}
  - {material: seed, rect: [202, 90, 30, 2], density: 0.1}
  - {material: worm, rect: [6, 108, 84, 16], density: 0.01}
  - {material: bee, rect: [30, 60, 70, 20], density: 0.004}
  - {material: firefly, rect: [100, 45, 90, 45], density: 0.003}
