about: Smoke pools under the roof of a cave, until a pond falls in and drives it out.
size: [320, 180]
ticks: 900
edges: open # what leaves the world is gone

# A material that inherits from another changes just the keys that are given.
materials:
  thick_smoke: {inherits: smoke, lifetime: {ticks: 1000}}
  sooty_fire: {inherits: fire, lifetime: {becomes: {thick_smoke: 0.6}}}
  embers: {inherits: coal, burns: {lasts: 1500, flames: 10, flame: sooty_fire}}

draw:
  - {material: grass, line: [0, 62, 320, 58], thickness: 61}
  - {material: stone, line: [0, 65, 320, 61], thickness: 61}
  - {material: stone, rect: [0, 70, 320, 110]}

  # The pond. "only_air" fills the hollow and spares the rock.
  - {material: air, line: [104, 24, 160, 42], thickness: 45}
  - {material: air, line: [216, 22, 160, 42], thickness: 45}
  - {material: water, rect: [80, 33, 160, 34], only_air: true}

  # The cave, with some smoke in it already.
  - {material: air, circle: [160, 116, 42]}
  - {material: air, circle: [122, 126, 32]}
  - {material: air, circle: [200, 124, 30]}
  - {material: air, line: [100, 146, 222, 146], thickness: 43}
  - {material: thick_smoke, rect: [110, 72, 100, 24], only_air: true}
  - {material: stone, line: [116, 168, 138, 168], thickness: 21}
  - {material: embers, line: [118, 156, 136, 156], thickness: 9, burning: true, only_air: true}

  # After seven seconds the roof cracks.
  - {material: air, line: [162, 60, 162, 78], thickness: 17, tick: 420}
