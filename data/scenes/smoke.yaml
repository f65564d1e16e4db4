about: Smoke pools under the roof of a cave, until rising water drives it out.
size: [320, 180]
ticks: 1200
edges: open # what leaves the world is gone

# Naming a built-in material changes just the keys that are given.
materials:
  grass: {inherits: stone, colors: ["#3d7a35", "#63a844"]}
  smoke: {lifetime: {ticks: 1000}}
  coal: {burns: {lasts: 1500, flames: 8}}

draw:
  - {material: grass, line: [0, 70, 320, 64], thickness: 61}
  - {material: stone, line: [0, 73, 320, 67], thickness: 61}
  - {material: stone, rect: [0, 70, 320, 110]}

  # Two domes, a passage under them, and a chimney.
  - {material: air, circle: [84, 104, 44]}
  - {material: air, circle: [116, 98, 30]}
  - {material: air, circle: [190, 100, 38]}
  - {material: air, line: [60, 134, 250, 136], thickness: 57}
  - {material: air, line: [262, 124, 272, 80], thickness: 17}
  - {material: air, line: [272, 80, 266, 30], thickness: 13}

  - {material: stone, line: [74, 160, 100, 160], thickness: 25}
  - {material: coal, line: [76, 147, 98, 147], thickness: 9, burning: true, only_air: true}

  # A spring opens after seven seconds.
  - {material: water, rect: [180, 158, 50, 4], tick: 420, every: 1, until: 1000}
