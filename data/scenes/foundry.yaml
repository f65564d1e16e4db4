about: Scrap melts in a furnace, runs into a mold, and is quenched as an anchor.
size: [400, 225]
ticks: 1320
edges: open

materials:
  brickwork:
    inherits: brick
    texture:
      - &joint ["#433", "#433", "#433", "#433", "#433", "#433", "#433", "#433"]
      - ["#433", "#854", "#843", "#843", "#843", "#843", "#843", "#843"]
      - ["#433", "#843", "#743", "#743", "#733", "#743", "#743", "#733"]
      - *joint
      - ["#743", "#743", "#743", "#743", "#433", "#844", "#743", "#743"]
      - ["#733", "#633", "#733", "#632", "#433", "#743", "#733", "#733"]
  embers: {inherits: coal, burns: {lasts: 9000, flames: 7}}
  runner: {inherits: brickwork, conducts: 0, colors: ["#786450", "#86705a"]}
  mold: {inherits: runner, conducts: 0.012, lifetime: {ticks: 1000, becomes: {ash: 0.1, smoke: 0.1}}}
  lining: {inherits: heater, temperature: 2900}
  girder: {inherits: wall, colors: ["#2c3040", "#323648"]}

draw:
  - {material: wall, rect: [0, 213, 400, 12]}
  - {material: girder, rect: [0, 0, 6, 213]}
  - {material: girder, rect: [394, 0, 6, 213]}
  - {material: girder, rect: [150, 8, 244, 4]}
  - {material: girder, line: [394, 44, 362, 12], thickness: 3}

  # The furnace: a crucible over a bed of coals, lined with a heater.
  - {material: brickwork, rect: [22, 70, 116, 143]}
  - {material: brickwork, line: [28, 70, 44, 44], thickness: 13}
  - {material: brickwork, line: [131, 70, 115, 44], thickness: 13}
  - {material: air, rect: [36, 70, 88, 30]}
  - {material: lining, line: [56, 100, 104, 104], thickness: 45}
  - {material: air, line: [56, 98, 104, 102], thickness: 41}
  - {material: air, rect: [36, 70, 88, 24]}
  - {material: molten_metal, rect: [36, 100, 90, 27], only_air: true, temperature: 2800}
  - {material: air, circle: [80, 178, 30]}
  - {material: air, rect: [50, 178, 61, 28]}
  - {material: brickwork, rect: [46, 206, 70, 7]}
  - {material: embers, line: [60, 204, 100, 204], thickness: 13, only_air: true, burning: true}
  - {material: air, line: [70, 156, 20, 140], thickness: 7}

  # The runner, which is tapped after two seconds.
  - {material: runner, line: [126, 114, 221, 135], thickness: 5}
  - {material: girder, rect: [172, 127, 3, 86]}
  - {material: girder, line: [173, 160, 139, 122], thickness: 3}
  - {material: air, line: [120, 107, 142, 112], thickness: 7, tick: 120}

  # The metal is kept hot on its way, or a thin stream would freeze in the runner and the mold.
  - {temperature: 2500, line: [140, 112, 226, 131], thickness: 3, every: 10, until: 700}
  - {temperature: 2100, line: [227, 140, 227, 200], thickness: 5, every: 10, until: 660}

  # Scrap drops in from above.
  - {material: metal, rect: [62, 0, 16, 7], body: scrap, spin: 0.04, tick: 20, every: 240, until: 500}
  - {material: iron, circle: [94, 6, 5], body: scrap, tick: 140, every: 240, until: 500}

  # The mold crumbles away once the metal has set.
  - {material: mold, rect: [188, 144, 78, 69]}
  - {material: air, line: [227, 143, 227, 209], thickness: 9}
  - {material: air, line: [221, 143, 233, 143], thickness: 15}
  - {material: air, line: [209, 166, 245, 166], thickness: 5}
  - {material: air, line: [227, 204, 208, 199], thickness: 7}
  - {material: air, line: [227, 204, 246, 199], thickness: 7}
  - {material: air, line: [208, 199, 198, 186], thickness: 7}
  - {material: air, line: [246, 199, 256, 186], thickness: 7}

  # Once it is full, the casting is chilled.
  - {temperature: 1100, line: [227, 143, 227, 209], thickness: 9, tick: 820}
  - {temperature: 1100, line: [209, 166, 245, 166], thickness: 5, tick: 820}
  - {temperature: 1100, line: [227, 204, 208, 199], thickness: 7, tick: 820}
  - {temperature: 1100, line: [227, 204, 246, 199], thickness: 7, tick: 820}
  - {temperature: 1100, line: [208, 199, 198, 186], thickness: 7, tick: 820}
  - {temperature: 1100, line: [246, 199, 256, 186], thickness: 7, tick: 820}

  # A pipe overhead, a trough, and finished ingots.
  - {material: copper, rect: [222, 24, 172, 4]}
  - {material: copper, rect: [222, 24, 4, 14]}
  - {material: copper, rect: [212, 38, 24, 3]}
  - {material: metal, rect: [282, 191, 50, 22]}
  - {material: water, rect: [285, 194, 44, 16]}
  - {material: air, rect: [285, 191, 44, 3]}
  - {material: copper, rect: [342, 206, 20, 7], body: ingot}
  - {material: copper, rect: [365, 206, 20, 7], body: ingot}
  - {material: gold, rect: [353, 199, 20, 7], body: ingot}
  - {material: water, rect: [213, 41, 22, 1], density: 0.15, tick: 1200, every: 1}
