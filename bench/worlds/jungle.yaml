about: Trees, vines and kelp grow, creatures roam, and then a fire and a blight pass through.
size: [1024, 1024]
ticks: 1200
draw:
  - {material: soil, rect: [0, 800, 1024, 224]}
  - {material: air, circle: [760, 800, 170]}
  - {material: water, rect: [590, 810, 340, 160], only_air: true}
  - {material: stone, rect: [0, 300, 500, 16]}
  - {material: vine, rect: [0, 316, 500, 1], density: 0.15}
  - {material: acorn, rect: [0, 790, 580, 1], density: 0.04}
  - {material: seed, rect: [0, 780, 580, 2], density: 0.2}
  - {material: kelp, rect: [680, 940, 160, 2], density: 0.2}
  - {material: fish, rect: [640, 830, 240, 70], density: 0.02}
  - {material: ant, rect: [0, 770, 580, 6], density: 0.2}
  - {material: worm, rect: [0, 850, 560, 150], density: 0.01}
  - {material: bee, rect: [0, 400, 1024, 350], density: 0.005}
  - {material: firefly, rect: [0, 400, 1024, 350], density: 0.003}
  - {material: leaves, circle: [150, 600, 30], density: 0.8}
  - {material: wood, rect: [147, 600, 6, 200]}
  - {material: leaves, circle: [330, 540, 30], density: 0.8}
  - {material: wood, rect: [327, 540, 6, 260]}
  - {material: leaves, circle: [480, 630, 30], density: 0.8}
  - {material: wood, rect: [477, 630, 6, 170]}
  - {material: termite, rect: [300, 790, 60, 4], density: 0.3}
  - {ignite: true, circle: [150, 600, 10], tick: 500}
  - {material: blight, circle: [480, 630, 4], tick: 600}
  - {wind: 0.2}
