about: Trees, vines, flowers and a pond's life grow from a handful of seeds.
size: [320, 180]
ticks: 1500

materials:
  old_brick: {inherits: wall, colors: ["#6c5048", "#7c5c50"]}

draw:
  - {material: bedrock, rect: [0, 174, 320, 6]}
  - {material: grass, line: [0, 156, 110, 160], thickness: 37}
  - {material: grass, line: [110, 160, 320, 158], thickness: 37}
  - {material: soil, line: [0, 158, 110, 162], thickness: 35}
  - {material: soil, line: [110, 162, 320, 160], thickness: 35}
  - {material: bedrock, rect: [0, 175, 320, 5]}

  # The pond, with kelp and coral on its bed.
  - {material: stone, line: [160, 146, 204, 146], thickness: 55}
  - {material: air, rect: [126, 110, 112, 31]}
  - {material: water, line: [160, 146, 204, 146], thickness: 49}
  - {material: air, rect: [126, 110, 112, 33]}
  - {material: kelp, line: [158, 170, 176, 170], density: 0.3}
  - {material: coral, rect: [190, 169, 1, 2]}
  - {material: coral, rect: [205, 169, 1, 2]}
  - {material: fish, rect: [150, 148, 64, 10], density: 0.02}

  # An arch for the vines, and a bed of sand for the cactus.
  - {material: old_brick, rect: [262, 88, 5, 56]}
  - {material: old_brick, rect: [313, 88, 5, 56]}
  - {material: old_brick, rect: [258, 83, 62, 5]}
  - {material: vine, rect: [268, 88, 44, 1], density: 0.3}
  - {material: sand, rect: [238, 140, 24, 5]}
  - {material: cactus, rect: [245, 139, 1, 1]}
  - {material: cactus, rect: [255, 139, 1, 1]}

  - {material: acorn, rect: [30, 120, 1, 1]}
  - {material: acorn, rect: [88, 120, 1, 1]}
  - {material: seed, rect: [48, 126, 26, 2], density: 0.2}
  - {material: seed, rect: [104, 126, 24, 2], density: 0.2}
  - {material: seed, rect: [270, 132, 40, 2], density: 0.1}
  - {material: worm, rect: [10, 150, 110, 18], density: 0.008}
  - {material: bee, rect: [40, 100, 100, 20], density: 0.004}
  - {material: firefly, rect: [130, 80, 120, 50], density: 0.002}
