about: A rope bridge bears its load, until a burning log lands on it.
size: [320, 180]
ticks: 1200
edges: open

materials:
  clear_fire: {inherits: fire, lifetime: {becomes: {smoke: 0.3}}}
  plank: {inherits: wood, weight: 800, burns: {catches: 6, lasts: 130, flames: 10, flame: clear_fire}}

draw:
  - {material: water, rect: [0, 146, 320, 34]}
  - {material: sand, rect: [0, 172, 320, 6]}
  - {material: stone, rect: [0, 177, 320, 3]}
  - {material: grass, rect: [0, 70, 62, 2]}
  - {material: grass, rect: [258, 70, 62, 2]}
  - {material: stone, rect: [0, 72, 62, 12]}
  - {material: stone, rect: [258, 72, 62, 12]}
  - {material: stone, line: [28, 100, 14, 180], thickness: 55}
  - {material: stone, line: [292, 100, 306, 180], thickness: 55}
  - {material: stone, rect: [0, 80, 30, 100]}
  - {material: stone, rect: [290, 80, 30, 100]}

  # Planks are hinged end to end. A joint breaks when the cell that it is fixed to is gone.
  - {body: p1, material: plank, rect: [64, 70, 16, 4]}
  - {body: p2, material: plank, rect: [80, 70, 16, 4]}
  - {body: p3, material: plank, rect: [96, 70, 16, 4]}
  - {body: p4, material: plank, rect: [112, 70, 16, 4]}
  - {body: p5, material: plank, rect: [128, 70, 16, 4]}
  - {body: p6, material: plank, rect: [144, 70, 16, 4]}
  - {body: p7, material: plank, rect: [160, 70, 16, 4]}
  - {body: p8, material: plank, rect: [176, 70, 16, 4]}
  - {body: p9, material: plank, rect: [192, 70, 16, 4]}
  - {body: p10, material: plank, rect: [208, 70, 16, 4]}
  - {body: p11, material: plank, rect: [224, 70, 16, 4]}
  - {body: p12, material: plank, rect: [240, 70, 16, 4]}
  - {hinge: p1, to: p2, at: [80, 72]}
  - {hinge: p2, to: p3, at: [96, 72]}
  - {hinge: p3, to: p4, at: [112, 72]}
  - {hinge: p4, to: p5, at: [128, 72]}
  - {hinge: p5, to: p6, at: [144, 72]}
  - {hinge: p6, to: p7, at: [160, 72]}
  - {hinge: p7, to: p8, at: [176, 72]}
  - {hinge: p8, to: p9, at: [192, 72]}
  - {hinge: p9, to: p10, at: [208, 72]}
  - {hinge: p10, to: p11, at: [224, 72]}
  - {hinge: p11, to: p12, at: [240, 72]}

  # With no "to", a rope's other end is tied to the world.
  - {rope: p1, at: [65, 72], end: [61, 72], length: 6}
  - {rope: p12, at: [255, 72], end: [259, 72], length: 6}
  - {body: lantern, material: glass, rect: [197, 96, 6, 8]}
  - {rope: lantern, at: [200, 96], to: p9, end: [200, 73]}

  - {body: crate, material: wood, rect: [150, 30, 12, 12], tick: 40}
  - {body: boulder, material: stone, circle: [20, 62, 6], velocity: [2, 0], spin: 0.3}
  - body: log
    material: plank
    rect: [296, 50, 18, 5]
    burning: true
    velocity: [-2.6, -3]
    spin: -0.12
    tick: 300
