about: Lightning finds a rod, the trees and the sea.
size: [320, 180]
ticks: 1500
edges: open
collapse: false
ambient: 0.55

materials:
  thundercloud: {phase: gas, weight: 1.15, flow: 0.3, lifetime: {ticks: 40}, colors: ["#3c425cc0", "#646c8cc0"]}
  rain: {phase: liquid, weight: 950, flow: 0.3, lifetime: {ticks: 10}, colors: ["#7890c090"]}
  whitewash: {inherits: brick, colors: ["#d0ccc4", "#dcd8d0"]}
  red_band: {inherits: brick, colors: ["#a83830", "#b44038"]}
  window_light: {inherits: glass, colors: ["#ffd070"], glow: 0.3}

draw:
  - {ambient_color: "#b0c0ff"}

  # A headland, a beach and the sea with a marker post.
  - {material: stone, line: [-10, 160, 70, 166], thickness: 61}
  - {material: stone, line: [70, 160, 170, 186], thickness: 41}
  - {material: stone, rect: [0, 174, 320, 6]}
  - {material: stone, line: [292, 142, 304, 180], thickness: 25}
  - {material: stone, line: [280, 168, 330, 160], thickness: 21}
  - {material: soil, line: [-10, 129, 66, 134], thickness: 9}
  - {material: soil, line: [66, 134, 128, 154], thickness: 9}
  - {material: grass, line: [-10, 124, 66, 129], thickness: 3, only_air: true}
  - {material: grass, line: [66, 129, 126, 148], thickness: 3, only_air: true}
  - {material: sand, line: [132, 158, 200, 176], thickness: 13, only_air: true}
  - {material: water, rect: [140, 158, 150, 16], only_air: true}
  - {material: stone, line: [288, 150, 284, 170], thickness: 17}
  - {material: metal, rect: [196, 138, 1, 30]}
  - {material: red_lamp, rect: [195, 141, 3, 4]}

  # The lighthouse has a rod, which lights its lamp and carries the current down to the sea.
  - at: [287, 73]
    legend: {c: copper, g: glass, l: lamp, w: whitewash, r: red_band, o: window_light}
    map: |
      ......c......
      ......c......
      ......c......
      ......c......
      ......c......
      ......c......
      ......c......
      ......c......
      ......c......
      ......c......
      ......c......
      ......c......
      .....ccc.....
      ...ccccccc...
      .ccccccccccc.
      ..glllllllg..
      ..glllllllg..
      ..glllllllg..
      ..glllllllg..
      ..glllllllg..
      ..glllllllg..
      ccccccccccccc
      ccccccccccccc
      ...wwwwwww...
      ...wwwwwww...
      ...wwwowww...
      ...wwwowww...
      ...wwwowww...
      ...wwwwwww...
      ...rrrrrrr...
      ...rrrrrrr...
      ...rrrrrrr...
      ...rrrrrrr...
      ...rrrrrrr...
      ...rrrrrrr...
      ...wwwwwww...
      ...wwwwwww...
      ..wwwwowwww..
      ..wwwwowwww..
      ..wwwwowwww..
      ..wwwwwwwww..
      ..rrrrrrrrr..
      ..rrrrrrrrr..
      ..rrrrrrrrr..
      ..rrrrrrrrr..
      ..rrrrrrrrr..
      ..rrrrrrrrr..
      ..wwwwwwwww..
      ..wwwwwwwww..
      ..wwwwowwww..
      ..wwwwowwww..
      .wwwwwowwwww.
      .wwwwwwwwwww.
      .rrrrrrrrrrr.
      .rrrrrrrrrrr.
      .rrrrrrrrrrr.
      .rrrrrrrrrrr.
      .rrrrrrrrrrr.
      .rrrrrrrrrrr.
  - {material: copper, line: [287, 96, 287, 130]}
  - {material: copper, line: [287, 130, 279, 138]}
  - {material: copper, line: [279, 138, 274, 160]}
  - {material: copper, line: [274, 160, 268, 166]}

  # A cottage, and trees.
  - at: [10, 106]
    legend: {r: red_band, w: whitewash, o: window_light, t: timber}
    map: |
      ................rrr................
      ..............rrrrrrr..............
      ............rrrrrrrrrrr............
      ..........rrrrrrrrrrrrrrr..........
      ........rrrrrrrrrrrrrrrrrrr........
      ......rrrrrrrrrrrrrrrrrrrrrrr......
      ....rrrrrrrrrrrrrrrrrrrrrrrrrrr....
      ..rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr..
      rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr
      ...wwwwwwwwwwwwwwwwwwwwwwwwwwwww...
      ...wwwwwwwwwwwwwwwwwwwwwwwwwwwww...
      ...wwwwwwwwwwwwwwwwwwwwwwwwwwwww...
      ...wwwwoooowwwwwtttttwwwoooowwww...
      ...wwwwoooowwwwwtttttwwwoooowwww...
      ...wwwwoooowwwwwtttttwwwoooowwww...
      ...wwwwoooowwwwwtttttwwwoooowwww...
      ...wwwwwwwwwwwwwtttttwwwwwwwwwww...
      ...wwwwwwwwwwwwwtttttwwwwwwwwwww...
      ...wwwwwwwwwwwwwtttttwwwwwwwwwww...
      ...wwwwwwwwwwwwwtttttwwwwwwwwwww...
      ...wwwwwwwwwwwwwtttttwwwwwwwwwww...
      ...wwwwwwwwwwwwwtttttwwwwwwwwwww...
  - {material: wood, line: [72, 130, 73, 92], thickness: 3}
  - {material: wood, line: [72, 111, 63, 95], thickness: 1}
  - {material: wood, line: [72, 109, 82, 94], thickness: 1}
  - {material: leaves, circle: [72, 88, 10], density: 0.85, only_air: true}
  - {material: leaves, circle: [62, 95, 8], density: 0.85, only_air: true}
  - {material: leaves, circle: [83, 94, 8], density: 0.85, only_air: true}
  - {material: wood, line: [106, 142, 107, 118], thickness: 3}
  - {material: wood, line: [106, 130, 97, 121], thickness: 1}
  - {material: wood, line: [106, 128, 116, 120], thickness: 1}
  - {material: leaves, circle: [106, 114, 6], density: 0.85, only_air: true}
  - {material: leaves, circle: [96, 121, 5], density: 0.85, only_air: true}
  - {material: leaves, circle: [117, 120, 5], density: 0.85, only_air: true}
  - {body: boat, at: [222, 153], legend: {w: wood}, map: [ww................ww, .wwwwwwwwwwwwwwwwww., ..wwwwwwwwwwwwwwww.., ....wwwwwwwwwwww....]}

  # Clouds, rain and lightning. For lightning, "density" is the chance of a strike.
  - {material: thundercloud, rect: [0, 0, 320, 14], every: 2, density: 0.5}
  - {material: thundercloud, circle: [15, 12, 16], every: 2, density: 0.25}
  - {material: thundercloud, circle: [52, 14, 20], every: 2, density: 0.25}
  - {material: thundercloud, circle: [92, 8, 17], every: 2, density: 0.25}
  - {material: thundercloud, circle: [132, 15, 21], every: 2, density: 0.25}
  - {material: thundercloud, circle: [174, 10, 17], every: 2, density: 0.25}
  - {material: thundercloud, circle: [212, 14, 21], every: 2, density: 0.25}
  - {material: thundercloud, circle: [256, 9, 18], every: 2, density: 0.25}
  - {material: thundercloud, circle: [298, 12, 20], every: 2, density: 0.25}
  - at: [20, 20]
    velocity: [-1.2, 4]
    every: 13
    only_air: false
    legend: {r: rain}
    map: &streaks |
      .........................r
      .........................r
      .........................r..........................r
      ........................r...........................r
      ..r.....................r...........................r
      ..r................................................r
      ..r................................................r......................r
      .r........................................................................r
      .r........................................................................r
      .........................................r...............................r
      .........................................r...............................r
      .........................................r
      ........................................r
      ............r...........................r
      ............r...................................................r
      ............r...................................................r
      ...........r....................................................r
      ...........r...................................................r
      ...............................................................r
  - {at: [33, 26], velocity: [-1.2, 4], every: 17, only_air: false, legend: {r: rain}, map: *streaks}
  - {at: [71, 14], velocity: [-1.2, 4], every: 19, only_air: false, legend: {r: rain}, map: *streaks}
  - {at: [98, 24], velocity: [-1.2, 4], every: 11, only_air: false, legend: {r: rain}, map: *streaks}
  - {at: [127, 18], velocity: [-1.2, 4], every: 23, only_air: false, legend: {r: rain}, map: *streaks}
  - {at: [156, 27], velocity: [-1.2, 4], every: 14, only_air: false, legend: {r: rain}, map: *streaks}
  - {at: [189, 15], velocity: [-1.2, 4], every: 15, only_air: false, legend: {r: rain}, map: *streaks}
  - {at: [214, 25], velocity: [-1.2, 4], every: 21, only_air: false, legend: {r: rain}, map: *streaks}
  - {at: [243, 19], velocity: [-1.2, 4], every: 12, only_air: false, legend: {r: rain}, map: *streaks}
  - {at: [262, 22], velocity: [-1.2, 4], every: 25, only_air: false, legend: {r: rain}, map: *streaks}
  - {lightning: true, rect: [250, 16, 30, 1], tick: 40, every: 330}
  - {lightning: true, rect: [70, 16, 30, 1], tick: 130, every: 600}
  - {lightning: true, rect: [180, 16, 15, 1], tick: 240, every: 410}
  - {lightning: true, rect: [90, 16, 230, 1], tick: 300, every: 25, density: 0.2}
