about: A spark lights a slick of oil, and the fire crosses the water to a ship.
size: [320, 180]
ticks: 1200
edges: open

materials:
  sooty_fire: {inherits: fire, lifetime: {becomes: smoke}} # every flame, for a thick plume
  crude_oil: {inherits: oil, burns: {flame: sooty_fire}}
  tarred_wood: {inherits: wood, burns: {catches: 4, lasts: 50, flames: 12, flame: sooty_fire}}
  sail: {inherits: tarred_wood, colors: ["#b8ac90", "#c0b498"], porous: true}

draw:
  # Oil is lighter than water, so it stays on top.
  - {material: water, rect: [0, 134, 320, 46]}
  - {material: crude_oil, rect: [0, 128, 320, 6]}
  - {material: sand, line: [30, 176, 290, 180], thickness: 25}
  - {material: wall, rect: [0, 116, 32, 64]}
  - {material: stone, line: [322, 116, 306, 180], thickness: 41}
  - {material: stone, rect: [0, 176, 320, 4]}
  - {material: stone, circle: [110, 174, 14]}

  # The ship.
  - {material: tarred_wood, line: [176, 128, 236, 128], thickness: 25}
  - {material: tarred_wood, line: [150, 112, 172, 134], thickness: 9}
  - {material: air, rect: [146, 100, 110, 16]}
  - {material: tarred_wood, rect: [226, 109, 26, 14]}
  - {material: tarred_wood, line: [158, 118, 132, 106], thickness: 3}
  - {material: sail, line: [198, 56, 198, 88], thickness: 41}
  - {material: air, rect: [170, 30, 60, 22]}
  - {material: tarred_wood, rect: [197, 36, 3, 80]}
  - {material: tarred_wood, rect: [174, 50, 49, 2]}
  - {material: tarred_wood, line: [133, 105, 197, 38]}
  - {material: tarred_wood, line: [250, 109, 199, 38]}

  # "velocity" throws what is drawn: a burning coal, from the quay.
  - {material: coal, circle: [20, 110, 2], burning: true, velocity: [1.5, -3], tick: 10}
