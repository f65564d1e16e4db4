about: Sand in three colors runs through an hourglass.
size: [180, 240]
ticks: 900

# Colored sand behaves as sand does, because it inherits all that it does not set.
materials:
  rose: {inherits: sand, colors: ["#c8585e", "#e88078"]}
  teal: {inherits: sand, colors: ["#2e8c94", "#54b8b0"]}

draw:
  - {material: teal, rect: [47, 54, 87, 10]}
  - {material: sand, rect: [47, 64, 87, 8]}
  - {material: rose, rect: [47, 72, 87, 12]}
  - {material: sand, rect: [47, 84, 87, 29]}

  # Drawing air erases. These broad strokes trim the layers to a cone.
  - {material: air, line: [42, 94, 70, 127], thickness: 43}
  - {material: air, line: [138, 94, 110, 127], thickness: 43}
  - {material: air, line: [28, 68, 40, 90], thickness: 43}
  - {material: air, line: [152, 68, 140, 90], thickness: 43}

  # The glass: its left side from the top down, and then its right.
  - {material: glass, line: [50, 20, 44, 40], thickness: 3}
  - {material: glass, line: [44, 40, 46, 59], thickness: 3}
  - {material: glass, line: [46, 59, 58, 80], thickness: 3}
  - {material: glass, line: [58, 80, 87, 113], thickness: 3}
  - {material: glass, line: [87, 113, 87, 117], thickness: 3}
  - {material: glass, line: [87, 117, 58, 150], thickness: 3}
  - {material: glass, line: [58, 150, 46, 171], thickness: 3}
  - {material: glass, line: [46, 171, 44, 190], thickness: 3}
  - {material: glass, line: [44, 190, 50, 210], thickness: 3}
  - {material: glass, line: [130, 20, 136, 40], thickness: 3}
  - {material: glass, line: [136, 40, 134, 59], thickness: 3}
  - {material: glass, line: [134, 59, 122, 80], thickness: 3}
  - {material: glass, line: [122, 80, 93, 113], thickness: 3}
  - {material: glass, line: [93, 113, 93, 117], thickness: 3}
  - {material: glass, line: [93, 117, 122, 150], thickness: 3}
  - {material: glass, line: [122, 150, 134, 171], thickness: 3}
  - {material: glass, line: [134, 171, 136, 190], thickness: 3}
  - {material: glass, line: [136, 190, 130, 210], thickness: 3}

  # The frame.
  - {material: wood, rect: [24, 10, 133, 10]}
  - {material: wood, rect: [24, 210, 133, 10]}
  - {material: wood, rect: [30, 20, 5, 190]}
  - {material: wood, rect: [146, 20, 5, 190]}
  - {material: wall, rect: [0, 220, 180, 20]}
