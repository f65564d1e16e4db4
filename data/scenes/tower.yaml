about: A wooden tower burns from its foot, and falls.
size: [320, 180]
ticks: 1200
edges: open

materials:
  beam: {inherits: wood, burns: {catches: 6, lasts: 170, flames: 10}}
  mossy_rock: {inherits: stone, colors: ["#2f6330", "#4c8c3c"]}
  terracotta: {inherits: stone, colors: ["#8c4434", "#a4563c"], shatters: {speed: 4}}

draw:
  - {material: mossy_rock, rect: [0, 166, 320, 2]}
  - {material: stone, rect: [0, 168, 320, 10]}
  - {material: wall, rect: [0, 178, 320, 2]}

  # Each post and floor is a body, and only their weight holds them together.
  - {body: post, material: beam, rect: [126, 146, 5, 20]}
  - {body: post, material: beam, rect: [189, 146, 5, 20]}
  - {body: floor, material: beam, rect: [124, 142, 72, 4]}
  - {body: post, material: beam, rect: [130, 122, 5, 20]}
  - {body: post, material: beam, rect: [158, 122, 5, 20]}
  - {body: post, material: beam, rect: [185, 122, 5, 20]}
  - {body: floor, material: beam, rect: [128, 118, 64, 4]}
  - {body: post, material: beam, rect: [134, 98, 5, 20]}
  - {body: post, material: beam, rect: [158, 98, 5, 20]}
  - {body: post, material: beam, rect: [181, 98, 5, 20]}
  - {body: floor, material: beam, rect: [132, 94, 56, 4]}
  - {body: post, material: beam, rect: [138, 74, 5, 20]}
  - {body: post, material: beam, rect: [177, 74, 5, 20]}
  - {body: floor, material: beam, rect: [136, 70, 48, 4]}
  - {body: post, material: beam, rect: [142, 50, 5, 20]}
  - {body: post, material: beam, rect: [173, 50, 5, 20]}
  - {body: floor, material: beam, rect: [140, 46, 40, 4]}
  - {body: block, material: terracotta, rect: [143, 34, 12, 12]}
  - {body: block, material: terracotta, rect: [165, 34, 12, 12]}
  - {body: boulder, material: stone, circle: [160, 28, 8]}

  - {material: coal, circle: [194, 165, 6], burning: true, only_air: true}
  - {ignite: true, circle: [193, 158, 7], density: 0.3}
