about: Logs and coals burn beside a tent.
size: [240, 135] # in cells; x grows to the right and y downwards
ticks: 600       # how long it runs, at 60 ticks to the second
edges: open      # the smoke leaves at the top

# A scene can add materials of its own. These differ from built-in ones in a key or two.
materials:
  log: {inherits: wood, burns: {lasts: 1800, flames: 12}}
  grass: {inherits: stone, colors: ["#2f6330", "#4c8c3c"]}
  soil: {inherits: stone, colors: ["#4a352a", "#5c4433"]}
  needles: {inherits: wood, colors: ["#1c5038", "#2f7348"]}
  canvas: {inherits: glass, colors: ["#c8b890f8", "#d0c098f8"]}

# Entries are drawn in order, and later ones cover earlier ones.
draw:
  - {material: grass, line: [0, 124, 110, 130], thickness: 31} # from x, y to x, y
  - {material: grass, line: [130, 130, 240, 126], thickness: 31}
  - {material: soil, line: [0, 127, 110, 133], thickness: 31}
  - {material: soil, line: [130, 133, 240, 129], thickness: 31}
  - {material: stone, rect: [98, 114, 45, 5]} # x, y, width, height
  - {material: stone, circle: [97, 114, 5]}   # x, y, radius
  - {material: stone, circle: [143, 114, 5]}
  - {material: stone, circle: [196, 112, 8]}
  - {material: stone, circle: [206, 113, 5]}

  # The tent, and a log to sit on.
  - {material: canvas, line: [22, 109, 48, 78], thickness: 5}
  - {material: canvas, line: [74, 112, 48, 78], thickness: 5}
  - {material: wood, line: [48, 111, 48, 72]}
  - {material: wood, line: [162, 110, 180, 109], thickness: 7}

  # The fire.
  - {material: log, line: [106, 112, 124, 94], thickness: 5, burning: true}
  - {material: log, line: [134, 112, 116, 94], thickness: 5, burning: true}
  - {material: coal, rect: [104, 110, 33, 4], burning: true, only_air: true}
  - {ignite: true, line: [120, 104, 120, 84], thickness: 13, density: 0.6}
